package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"stepcheck/problems"
)

func studentFlag() cli.Flag {
	return &cli.StringFlag{Name: "student", Usage: "use the numbers of the student with this `ID`, where they vary"}
}

// needStudent keeps an example's numbers from being handed out, or marked against.
func needStudent(set *problems.Set) error {
	if set != nil && set.IsExample() {
		return fmt.Errorf("in %s each student has numbers of their own; say whose with --student ID", set.Ref())
	}
	return nil
}
