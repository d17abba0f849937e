package document

import (
	"strings"

	"stepcheck/grader/read/printed"
)

// stream joins the pieces in which a notebook saves what was printed. A piece may end in the middle of a line.
type stream struct {
	lines      []printed.Line
	unfinished strings.Builder
	begunAt    int // the number of the unfinished line
}

// write takes the number that a new line would have, and returns the next.
func (s *stream) write(piece string, next int) int {
	for text := range strings.Lines(piece) {
		if next > MaxLines {
			break
		}
		if s.unfinished.Len() == 0 {
			s.begunAt = next
			next++
		}
		s.unfinished.WriteString(text)
		if strings.HasSuffix(text, "\n") {
			s.endLine()
		}
	}
	return next
}

// endLine keeps what is left to see: a carriage return lets a line be written over.
func (s *stream) endLine() {
	if s.unfinished.Len() == 0 {
		return
	}
	text := strings.TrimRight(s.unfinished.String(), "\r\n")
	text = text[strings.LastIndexByte(text, '\r')+1:]
	s.lines = append(s.lines, printed.Line{Number: s.begunAt, Text: text})
	s.unfinished.Reset()
}

func (s *stream) take() []printed.Line {
	s.endLine()
	lines := s.lines
	s.lines = nil
	return lines
}
