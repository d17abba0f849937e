package class

import (
	"errors"
	"os"
)

// RenamingBy returns the job as it runs on a system that cannot exchange two names, and renames in this way.
func (job Job) RenamingBy(rename func(from, to string) error) Job {
	job.mover = &mover{rename: rename, exchange: func(string, string) error { return errors.ErrUnsupported }}
	return job
}

// Watched returns the job with each of its moves made through around.
func (job Job) Watched(around func(move func() error) error) Job {
	watch := func(move func(a, b string) error) func(a, b string) error {
		return func(a, b string) error { return around(func() error { return move(a, b) }) }
	}
	job.mover = &mover{rename: watch(os.Rename), exchange: watch(exchange)}
	return job
}
