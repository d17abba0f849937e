package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/urfave/cli/v2"

	"stepcheck/grader/class"
	"stepcheck/grader/report"
	"stepcheck/grader/review"
)

func reviewCommand() *cli.Command {
	return &cli.Command{
		Name: "review", Usage: "give your own marks in a browser, after grade", ArgsUsage: "FOLDER",
		Description: `Shows each drawing, piece of prose and unread answer beside a field for its mark. Each decision
is saved at once. Ctrl+C stops the page, and writes the grades and feedback with your marks.

Examples:
  stepcheck review marks
  stepcheck review marks --as ann --share 2/3`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "as", Usage: "sign your decisions with `NAME`", DefaultText: "your login"},
			&cli.StringFlag{Name: "share", Usage: "mark one share of the class, as `N/OF`", DefaultText: "everyone"},
			&cli.StringFlag{
				Name: "addr", Value: "127.0.0.1:0", DefaultText: "a free port",
				Usage: "listen at the loopback address `HOST:PORT`",
			},
			&cli.StringFlag{Name: "download", Usage: "find the submissions at `PATH`, if they have moved"},
			&cli.StringFlag{Name: "problem", Usage: "find the problem file at `PATH`, if it has moved"},
		},
		Action: reviewClass,
	}
}

func reviewClass(c *cli.Context) error {
	const longestName = 60
	// The drawing of PDFs needs more than marking does, and under the usual limit the collector would never rest.
	const memoryLimit = 1 << 30
	if c.NArg() != 1 {
		return errors.New("name the folder that grade wrote, as in `stepcheck review marks`")
	}
	var share review.Share
	if c.IsSet("share") {
		var err error
		if share, err = review.ParseShare(c.String("share")); err != nil {
			return err
		}
	}
	debug.SetMemoryLimit(memoryLimit)
	marker := cmp.Or(strings.TrimSpace(c.String("as")), os.Getenv("USER"), os.Getenv("USERNAME"), "marker")
	desk, err := class.OpenDesk(c.Context, class.Sitting{
		Folder:   c.Args().First(),
		Marker:   report.Safe(marker, longestName),
		Version:  c.App.Version,
		Download: c.String("download"),
		Problem:  c.String("problem"),
	})
	if err != nil {
		return err
	}
	defer desk.Close()
	if err := serveReview(c, review.New(desk, share)); err != nil {
		return err
	}
	return writeDecisions(c, desk)
}

func untilStopped(c *cli.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(c.Context, os.Interrupt, syscall.SIGTERM)
}

func serveReview(c *cli.Context, server *review.Server) error {
	ctx, stop := untilStopped(c)
	defer stop()
	listener, err := review.Listen(ctx, c.String("addr"))
	if err != nil {
		return err
	}
	fmt.Fprintf(c.App.Writer, "Open http://%s%s in a browser. Ctrl+C stops it.\n", listener.Addr(), server.Path())
	return server.Serve(ctx, listener)
}

// writeDecisions leaves no gradebook in the folder that is older than the marks.
func writeDecisions(c *cli.Context, desk *class.Desk) error {
	ctx, stop := untilStopped(c)
	defer stop()
	err := desk.Refresh(ctx)
	if err == nil && desk.IsWritten() {
		return nil
	}
	var outcome *class.Outcome
	if err == nil {
		fmt.Fprintln(c.App.Writer, "\nWriting the grades and feedback.")
		outcome, err = desk.Write(ctx)
	}
	if err != nil {
		return fmt.Errorf("your decisions are saved, but the grades and feedback do not have them yet: %w", err)
	}
	return say(c, describeOutcome(outcome, desk.Folder))
}
