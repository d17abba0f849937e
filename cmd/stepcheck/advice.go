package main

import (
	"errors"
	"fmt"

	"stepcheck/grader"
)

// withAdvice adds to a refusal the flags or the command that would get round it.
func withAdvice(err error) error {
	refusal, isRefusal := errors.AsType[*grader.CannotCheck](err)
	if !isRefusal {
		return err
	}
	advice := ""
	if refusal.HasHiddenSheets {
		advice = ", unless --sheet names one"
	}
	switch {
	case len(refusal.Candidates) == 1:
		advice += "; check it with --problem " + string(refusal.Candidates[0])
	case len(refusal.Candidates) > 1:
		advice += "; say which with --problem"
	case len(refusal.Lacking) > 0:
		advice += "; or pass"
		for _, label := range refusal.Lacking {
			advice += " --set " + label + "=…"
		}
	case refusal.FoundNothing:
		advice += "; `stepcheck show` says what to hand in"
	}
	return fmt.Errorf("%w%s", err, advice)
}
