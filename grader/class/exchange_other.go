//go:build !linux && !darwin

package class

import "errors"

func exchange(string, string) error { return errors.ErrUnsupported }
