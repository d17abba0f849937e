// Package printed turns what a program printed into rows, with one quantity to a column.
package printed

// Line is a line of text, with the number that a person would find it by.
type Line struct {
	Number int
	Text   string
}

// Cell is a number or some words, and the line that it is on. Its Text may be empty.
type Cell struct {
	Text string
	Line int
}

// Row starts in the first column. An empty one is a gap.
type Row []Cell
