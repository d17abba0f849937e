package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"stepcheck/grader"
	"stepcheck/grader/intake"
	"stepcheck/grader/layout"
	"stepcheck/grader/marked"
	"stepcheck/grader/output"
	"stepcheck/grader/page"
	"stepcheck/grader/report"
	"stepcheck/grader/sheet"
	"stepcheck/grader/terminal"
	"stepcheck/problems"
)

func checkCommand() *cli.Command {
	const reading = "Correcting how a file is read"
	return &cli.Command{
		Name: "check", Usage: "mark one student's files", ArgsUsage: "FILE...",
		Description: `Exits with 0 for full marks, 1 for anything less, and 2 if it could not check.

Examples:
  stepcheck check my-table.csv
  stepcheck check work.xlsx --problem worksheet --html feedback.html
  stepcheck check run.csv --problem parabola-runs --set case=5 --set eta=1.5
  stepcheck check work.xlsx --sheet Q4 --column F=Dw1 --column K=ignore`,
		Flags: append([]cli.Flag{
			problemFlag("mark against"),
			studentFlag(),
			switchFlag("reveal", "also give the expected values, and the working"),
			switchFlag("json", "print the report as JSON"),
			&cli.StringFlag{Name: "html", Usage: "also write the report as a page, to `FILE`"},
			&cli.StringFlag{Name: "xlsx", Usage: "also write a marked copy of the work, to `FILE`"},
			forceFlag(),
			&cli.StringFlag{Name: "sheet", Usage: "look only at the sheet `NAME`", Category: reading},
			&cli.StringFlag{Name: "range", Usage: "look for tables only in `CELLS`, such as B3:J14", Category: reading},
			&cli.StringSliceFlag{
				Name:     "column",
				Usage:    "read a column as if it had another header: `LETTER=HEADER`, or LETTER=ignore",
				Category: reading,
			},
		}, markingFlags()...),
		Action: check,
	}
}

func check(c *cli.Context) error {
	if !c.Args().Present() {
		return errors.New("name the file to check, as in `stepcheck check my-table.csv`")
	}
	hints, err := hintsOf(c)
	if err != nil {
		return err
	}
	var set *problems.Set
	var notes []string
	if c.IsSet("problem") {
		if set, err = load(c, c.String("problem")); err != nil {
			return err
		}
	}
	files, err := readFiles(c.Args().Slice())
	if err != nil {
		return err
	}
	if set == nil {
		if set, notes, err = templateSet(c, files.Books); err != nil {
			return err
		}
	}
	r, err := mark(c, set, grader.Options{Reveal: c.Bool("reveal"), Hints: hints}, files)
	if err != nil {
		return withAdvice(err)
	}
	r.Notes = append(r.Notes, notes...)
	if err := writeFeedback(c, guard(c, set, c.Args().Slice()...), r, files.Books); err != nil {
		return err
	}
	if err := printReport(c, r); err != nil || r.Score == 1 {
		return err
	}
	return errShort
}

func readFiles(paths []string) (grader.Files, error) {
	var files []intake.File
	for i, path := range paths {
		switch info, err := os.Stat(path); {
		case errors.Is(err, fs.ErrNotExist):
			return grader.Files{}, fmt.Errorf("there is no file %s", path)
		case err == nil && info.IsDir():
			const isFolder = "%s is a folder; name the files in it, or use `stepcheck grade` for a class"
			return grader.Files{}, fmt.Errorf(isFolder, path)
		case !slices.Contains(paths[:i], path):
			files = append(files, intake.File{Name: path, Open: func() (io.ReadCloser, error) { return os.Open(path) }})
		}
	}
	return intake.Read(files), nil
}

func mark(c *cli.Context, set *problems.Set, options grader.Options, files grader.Files) (*report.Report, error) {
	if set == nil {
		return grader.Detect(optionsOf(c), options, files)
	}
	if err := needStudent(set); err != nil {
		return nil, err
	}
	return grader.New(set, options).Check(files)
}

// templateSet returns what the files are templates of, with the settings that they were made with, or nil.
func templateSet(c *cli.Context, books []*sheet.Book) (set *problems.Set, notes []string, err error) {
	ref, err := templateRef(books)
	if ref == "" {
		return nil, nil, err
	}
	if set, err = problems.Load(ref); err == nil {
		set, err = set.With(grader.MadeWith(books[0]))
	}
	if err != nil {
		return nil, nil, err
	}
	if tags := grader.SettingTags(set); tags != nil {
		const longestList = 400
		asked := report.Safe(strings.Join(tags, "; "), longestList)
		notes = []string{"Marked as the file itself asks: " + asked + ". With --problem, that is passed over."}
	}
	set, err = set.With(optionsOf(c))
	return set, notes, err
}

// templateRef returns "" where the files are not templates. An instructor's own problem is looked for beside them.
func templateRef(books []*sheet.Book) (string, error) {
	ref := grader.MadeFor(books...)
	if problems.IsBuiltIn(ref) {
		return ref, nil
	} else if !strings.HasSuffix(ref, problems.Extension) {
		return "", nil
	}
	name := filepath.Base(ref)
	for _, path := range []string{filepath.Join(filepath.Dir(books[0].Name), name), name} {
		if _, err := os.Stat(path); err == nil {
			return path, nil
		}
	}
	const notFound = "%s was made for %s, which is not built in; put that file beside it, or give it with --problem"
	return "", fmt.Errorf(notFound, books[0].Name, name)
}

func hintsOf(c *cli.Context) (layout.Hints, error) {
	hints := layout.Hints{Sheet: c.String("sheet"), Headers: map[string]string{}}
	for _, correction := range c.StringSlice("column") {
		letter, header, found := strings.Cut(correction, "=")
		if letter = strings.ToUpper(strings.TrimSpace(letter)); !found || letter == "" || len(letter) > 5 {
			return hints, fmt.Errorf("--column %s: write the column's letter and its header, as in F=Dw1", correction)
		}
		hints.Headers[letter] = header
	}
	var err error
	if c.IsSet("range") {
		hints.Range, err = sheet.ParseRange(c.String("range"))
	}
	return hints, err
}

func printReport(c *cli.Context, r *report.Report) error {
	if !c.Bool("json") {
		return say(c, terminal.Report(r, wantsColour()))
	}
	document, err := output.JSON(r)
	return errors.Join(err, say(c, document))
}

// writeFeedback checks every name before it writes any file.
func writeFeedback(c *cli.Context, guard output.Guard, r *report.Report, books []*sheet.Book) error {
	files := map[string][]byte{}
	if path := c.String("html"); path != "" {
		var err error
		if files[path], err = page.Feedback(r, ""); err != nil {
			return err
		}
	}
	if path := c.String("xlsx"); path != "" {
		copies, err := marked.Workbooks(r, books)
		if err != nil {
			return err
		}
		if _, clash := files[path]; clash {
			return errors.New("--html and --xlsx need different files")
		}
		for i, content := range copies {
			files[marked.Numbered(path, i)] = content
		}
	}
	return writeAll(c.App.ErrWriter, guard, files)
}
