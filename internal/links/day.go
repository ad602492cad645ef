package links

// A Day is a date, packed so that the larger the unit in which two differ, the higher the bit. It is 0 for no date.
type Day uint32

// dayOf reads YYYY-MM-DD.
func dayOf(date string) Day {
	if len(date) != len("2006-01-02") {
		return 0
	}
	pair := func(i int) Day { return Day(date[i]-'0')*10 + Day(date[i+1]-'0') }
	return (pair(0)*100+pair(2))<<9 | (pair(5)-1)<<5 | pair(8)
}

// Month counts from January of the year 0.
func (d Day) Month() int { return int(d>>9)*12 + int(d>>5&15) }
