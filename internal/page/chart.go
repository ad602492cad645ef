package page

import (
	"fmt"
	"strconv"
	"time"

	"github.com/bugbook/bugbook/internal/links"
)

// A Chart is entries over time. Its lengths are percentages, so that it fits any width and its text keeps its size.
type Chart struct {
	Unit    string // month, quarter or year
	Most    int    // the count of the tallest column
	Width   string // of each column
	Columns []Column
	Ticks   []Tick
}

// A Column is one period that has entries. Its unresolved ones are drawn over the foot of the whole.
type Column struct {
	Title             string
	X, Y, Height      string
	OpenY, OpenHeight string // empty without unresolved entries
}

// A Tick marks the start of a year, or in a short chart of a month.
type Tick struct {
	X, Text string
	Href    string // the list page that ends the period, if it has one
	Minor   bool   // there is no room for it on a narrow screen
}

const (
	maxColumns = 64
	minColumns = 12
	plotHeight = 80.0 // the rest holds the ticks
	minCharted = 5
)

type column struct {
	total, open int
	href        string
}

// newChart draws a list that is cut into parts, of which the first have pages at paths. It gives nil where a chart would say nothing.
func newChart(parts [][]*links.Entry, paths []string) *Chart {
	first, last, dated := monthSpan(parts)
	if first == last || dated < minCharted {
		return nil
	}
	months, unit := 1, "month"
	if last-first >= maxColumns {
		months, unit = 3, "quarter"
	}
	if last/3-first/3 >= maxColumns {
		months, unit = 12, "year"
	}
	end := last / months
	start := max(min(first/months, end-minColumns+1), end-maxColumns+1, 0)
	columns := make([]column, end-start+1)
	chart := &Chart{Unit: unit, Width: percent(80 / float64(len(columns)))}
	for i, part := range parts {
		for _, e := range part {
			at := e.Day.Month()/months - start
			if e.Date == "" || at < 0 {
				continue
			}
			c := &columns[at]
			c.total++
			if e.Status == "open" || e.Status == "diagnosed" {
				c.open++
			}
			if c.href == "" && i < len(paths) && len(parts) > 1 {
				c.href = paths[i]
			}
			chart.Most = max(chart.Most, c.total)
		}
	}
	for i, c := range columns {
		if c.total > 0 {
			chart.addColumn(c, (float64(i)+0.1)*100/float64(len(columns)), periodName((start+i)*months, months))
		}
	}
	chart.addTicks(columns, start, months)
	return chart
}

func monthSpan(parts [][]*links.Entry) (first, last, dated int) {
	for _, part := range parts {
		for _, e := range part {
			if e.Date != "" {
				first, last = e.Day.Month(), max(last, e.Day.Month())
				dated++
			}
		}
	}
	return first, last, dated
}

func periodName(month, months int) string {
	year := strconv.Itoa(month / 12)
	switch months {
	case 1:
		return time.Month(month%12 + 1).String()[:3] + " " + year
	case 3:
		return fmt.Sprintf("Q%d %s", month%12/3+1, year)
	}
	return year
}

func (chart *Chart) addColumn(c column, x float64, name string) {
	height := func(count int) float64 { return max(1, plotHeight*float64(count)/float64(chart.Most)) }
	drawn := Column{
		Title: name + ": " + plural(c.total, "bug"),
		X:     percent(x), Y: percent(plotHeight - height(c.total)), Height: percent(height(c.total)),
	}
	if c.open > 0 {
		drawn.Title += ", " + number(c.open) + " unresolved"
		drawn.OpenY, drawn.OpenHeight = percent(plotHeight-height(c.open)), percent(height(c.open))
	}
	chart.Columns = append(chart.Columns, drawn)
}

func (chart *Chart) addTicks(columns []column, start, months int) {
	const mostTicks, mostNarrowTicks = 16, 6
	step, named := 12/months, 12 // columns between ticks, and months that a tick names
	if months == 1 && len(columns) <= 24 {
		step, named = 3, 1
	}
	step *= 1 + (len(columns)-1)/(step*mostTicks)
	narrowStep := step * (1 + (len(columns)-1)/(step*mostNarrowTicks))
	for i := range columns {
		x := float64(i) * 100 / float64(len(columns))
		if (start+i)%step != 0 || x > 94 {
			continue
		}
		tick := Tick{X: percent(x), Text: periodName((start+i)*months, named), Minor: (start+i)%narrowStep != 0 || x > 85}
		for _, c := range columns[i:min(len(columns), i+max(1, named/months))] {
			if c.href != "" {
				tick.Href = c.href
			}
		}
		chart.Ticks = append(chart.Ticks, tick)
	}
}

func percent(value float64) string { return strconv.FormatFloat(value, 'f', 1, 64) + "%" }
