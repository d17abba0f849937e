package class

// RenamingBy returns the job with another way of moving its results into place.
func (job Job) RenamingBy(rename func(from, to string) error) Job {
	job.rename = rename
	return job
}
