// Package lazy compiles a pattern when it is first used. Compiling them all at
// start-up would take longer than checking a file does.
package lazy

import (
	"regexp"
	"sync"
)

// Pattern gives the compiled expression.
type Pattern func() *regexp.Regexp

// Regexp panics on first use if the pattern is not valid.
func Regexp(pattern string) Pattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
