package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"stepcheck/grader/figure"
	"stepcheck/grader/key"
)

func plotCommand() *cli.Command {
	return &cli.Command{
		Name: "plot", Usage: "draw a problem's figures", ArgsUsage: "PROBLEM",
		Description: `A folder gets every figure. A file name gets the first, with any others beside it.

Examples:
  stepcheck plot lab --out figures
  stepcheck plot bowl-runs --set case=f2 --set eta=0.19 --out bowl.png`,
		Flags: append(append(outputFlags("the folder, or the .svg or .png file, at `PATH`"),
			&cli.StringFlag{Name: "format", Usage: "in a folder, write only `svg` or only png", DefaultText: "both"}),
			append(runFlags(), studentFlag())...),
		Action: drawFigures,
	}
}

var renderers = map[string]func(figure.Figure) []byte{".svg": figure.Figure.SVG, ".png": figure.Figure.PNG}

func drawFigures(c *cli.Context) error {
	set, err := loadArgument(c)
	if err = cmp.Or(err, need(c, "out")); err != nil {
		return err
	}
	out, extensions := c.String("out"), []string{".svg", ".png"}
	isFile := renderers[strings.ToLower(filepath.Ext(out))] != nil
	if isFile {
		extensions = []string{strings.ToLower(filepath.Ext(out))}
	} else if c.IsSet("format") {
		if extensions = []string{"." + c.String("format")}; renderers[extensions[0]] == nil {
			return fmt.Errorf("--format must be svg or png, not %q", c.String("format"))
		}
	}
	papers, err := key.Solve(set)
	if err != nil {
		return err
	}
	files := map[string][]byte{}
	for _, paper := range papers {
		for _, f := range paper.Figures() {
			for _, extension := range extensions {
				name := fmt.Sprintf("%s-%s%s", paper.ID, f.Name, extension)
				path := filepath.Join(out, name)
				if isFile && len(files) == 0 {
					path = out
				} else if isFile {
					path = strings.TrimSuffix(out, filepath.Ext(out)) + "-" + name
				}
				files[path] = renderers[extension](f)
			}
		}
	}
	if len(files) == 0 {
		return fmt.Errorf("%s has nothing to draw", set.ID)
	}
	if !isFile {
		if err := os.MkdirAll(out, 0o755); err != nil {
			return err
		}
	}
	return writeAll(c.App.Writer, guard(c, set), files)
}
