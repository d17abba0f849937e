// Stepcheck marks gradient-descent exercises.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/urfave/cli/v2"

	"stepcheck/grader/report"
)

// version is set by a release build.
var version = ""

// Exit codes.
const (
	exitShort  = 1 // less than full marks, or someone needs a person
	exitFailed = 2
)

// errShort ends a command that did its work, and has already said what falls short.
var errShort = errors.New("short of full marks")

func main() {
	// The live heap is usually a few MB, so collecting at twice that would take a third of the time.
	const roomyPercent, softLimit = 800, 180 << 20
	debug.SetGCPercent(roomyPercent)
	debug.SetMemoryLimit(softLimit)
	os.Exit(run(os.Args, os.Stdout, os.Stderr))
}

func run(args []string, stdout, stderr io.Writer) int {
	app := newApp()
	app.Writer, app.ErrWriter = stdout, stderr
	if last := len(args) - 1; args[last] == completionFlag {
		fmt.Fprint(stdout, complete(app, args[1:last]))
		return 0
	}
	switch err := app.Run(flagsFirst(app, args)); {
	case err == nil:
		return 0
	case errors.Is(err, errShort):
		return exitShort
	default:
		for line := range strings.Lines(err.Error()) {
			fmt.Fprintln(stderr, "stepcheck: "+strings.TrimSpace(report.Safe(line, 2000)))
		}
		return exitFailed
	}
}

func newApp() *cli.App {
	app := &cli.App{
		Name:    "stepcheck",
		Usage:   "mark gradient-descent exercises, cell by cell",
		Version: currentVersion(),
		Description: `Examples:
  stepcheck list
  stepcheck show line-table
  stepcheck check my-table.csv
  stepcheck serve
  stepcheck key worksheet --out key.xlsx
  stepcheck grade download.zip --problem worksheet --out marks
  stepcheck review marks`,
		Commands: []*cli.Command{
			listCommand(), showCommand(), checkCommand(), solveCommand(),
			keyCommand(), templateCommand(), plotCommand(), gradeCommand(), reviewCommand(), serveCommand(),
			newCommand(), validateCommand(), gradescopeCommand(), autogradeCommand(), completionCommand(),
		},
		DisableSliceFlagSeparator: true, // or --set start=1,2 would be two settings
		ExitErrHandler:            func(*cli.Context, error) {},
		OnUsageError:              usageError,
		Action: func(c *cli.Context) error {
			if c.Args().Present() {
				return fmt.Errorf("there is no command %q; `stepcheck --help` lists them", c.Args().First())
			}
			return cli.ShowAppHelp(c)
		},
	}
	for _, command := range app.Commands {
		command.OnUsageError, command.HideHelpCommand = usageError, true // a file may be named "help"
	}
	return app
}

func usageError(c *cli.Context, err error, _ bool) error {
	message := strings.Replace(err.Error(), "flag provided but not defined: -", "there is no flag --", 1)
	return fmt.Errorf("%s; see `%s --help`", message, c.Command.HelpName)
}

func currentVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	} else if version == "" {
		return "development"
	}
	return version
}
