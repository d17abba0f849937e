// Package handout writes a template and a statement, or a key, for each student of a class list.
package handout

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"stepcheck/grader/gradebook"
	"stepcheck/grader/key"
	"stepcheck/grader/output"
	"stepcheck/problems"
)

// What is written in the folder.
const (
	TemplatesName  = "templates"
	StatementsName = "statements"
	KeysName       = "keys"
	// PrintName has every statement, and IndexName says whose each file is.
	PrintName = "statements.html"
	IndexName = "students.csv"
)

// Job is one class's files.
type Job struct {
	Set      *problems.Set
	Students []gradebook.Student
	Out      string
	Guard    output.Guard
	// Progress, if it is set, is called from any goroutine as each student is done.
	Progress func(done, all int)
}

// kind is a file that each student has.
type kind struct {
	folder, extension string
	write             func(key.Statement) ([]byte, error)
}

// Templates writes each student's blank and statement, and all the statements as one page to print.
func (job Job) Templates(ctx context.Context) error {
	toPrint := filepath.Join(job.Out, PrintName)
	if err := job.check(toPrint); err != nil {
		return err
	}
	statements := make([]key.Statement, len(job.Students))
	err := job.writeEach(ctx, func(student int, own *problems.Set) (key.Statement, error) {
		papers, err := key.Blanks(own)
		statements[student] = key.Statement{Set: own, Name: job.Students[student].Name, Papers: papers}
		return statements[student], err
	},
		kind{TemplatesName, ".xlsx", func(s key.Statement) ([]byte, error) { return key.Template(s.Set, s.Papers) }},
		kind{StatementsName, ".html", func(s key.Statement) ([]byte, error) { return key.Statements(s) }})
	if err != nil {
		return err
	}
	content, err := key.Statements(statements...)
	if err != nil {
		return err
	}
	return output.Replace(toPrint, content)
}

// Keys writes each student's key.
func (job Job) Keys(ctx context.Context) error {
	return job.writeEach(ctx, func(_ int, own *problems.Set) (key.Statement, error) {
		papers, err := key.Solve(own)
		return key.Statement{Set: own, Papers: papers}, err
	},
		kind{KeysName, ".xlsx", func(s key.Statement) ([]byte, error) { return key.Workbook(s.Set, s.Papers) }})
}

type layOut func(student int, own *problems.Set) (key.Statement, error)

// writeEach writes no file unless it may write them all.
func (job Job) writeEach(ctx context.Context, papersOf layOut, kinds ...kind) error {
	if err := job.prepare(kinds); err != nil {
		return err
	}
	var done atomic.Int64
	group, stopped := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := 0; i < len(job.Students) && stopped.Err() == nil; i++ {
		group.Go(func() error {
			if err := job.writeOne(i, papersOf, kinds); err != nil {
				return fmt.Errorf("%s: %w", job.Students[i].ID, err)
			}
			if job.Progress != nil {
				job.Progress(int(done.Add(1)), len(job.Students))
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if ctx.Err() != nil {
		return fmt.Errorf("stopped, with only some of the files in %s", job.Out)
	}
	return output.Replace(filepath.Join(job.Out, IndexName), job.index())
}

func (job Job) writeOne(student int, papersOf layOut, kinds []kind) error {
	id := job.Students[student].ID
	own, err := job.Set.For(id)
	if err != nil {
		return err
	}
	papers, err := papersOf(student, own)
	if err != nil {
		return err
	}
	for _, k := range kinds {
		content, err := k.write(papers)
		if err != nil {
			return err
		}
		if err := output.Replace(job.pathOf(id, k), content); err != nil {
			return err
		}
	}
	return nil
}

func (job Job) pathOf(id problems.StudentID, k kind) string {
	return filepath.Join(job.Out, k.folder, stemOf(id)+k.extension)
}

func (job Job) prepare(kinds []kind) error {
	if _, err := job.Set.For(job.Students[0].ID); err != nil { // as where there is no seed
		return err
	}
	// Templates and keys may share a folder, and so the index.
	index := filepath.Join(job.Out, IndexName)
	if existing, _ := os.ReadFile(index); !bytes.Equal(existing, job.index()) {
		if err := job.check(index); err != nil {
			return err
		}
	}
	for _, k := range kinds {
		for _, student := range job.Students {
			if err := job.check(job.pathOf(student.ID, k)); err != nil {
				return err
			}
		}
	}
	for _, k := range kinds {
		if err := os.MkdirAll(filepath.Join(job.Out, k.folder), 0o755); err != nil {
			return err
		}
	}
	return nil
}

// check allows a file whose folder is yet to be made.
func (job Job) check(path string) error {
	if info, err := os.Stat(job.Out); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file; give --out a folder", job.Out)
	}
	if _, err := os.Lstat(path); os.IsNotExist(err) {
		return nil
	}
	return job.Guard.Check(path)
}

func (job Job) index() []byte {
	rows := [][]string{{"student", "name", "file"}}
	for _, student := range job.Students {
		rows = append(rows, []string{string(student.ID), student.Name, stemOf(student.ID)})
	}
	return output.ForExcel(rows)
}
