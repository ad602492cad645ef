package markup

import "strings"

// Table writes rows of cells that are Markdown already. The first row, which must exist, is the header.
func Table(rows [][]string) string {
	width := 0
	for _, row := range rows {
		for i, cell := range row {
			row[i] = strings.ReplaceAll(cell, "|", `\|`)
		}
		width = max(width, len(row))
	}
	// Markdown drops the cells that the first row lacks.
	rows[0] = append(rows[0], make([]string, width-len(rows[0]))...)
	var out []string
	for i, row := range rows {
		if out = append(out, "| "+strings.Join(row, " | ")+" |"); i == 0 {
			out = append(out, strings.Repeat("| --- ", width)+"|")
		}
	}
	return strings.Join(out, "\n")
}
