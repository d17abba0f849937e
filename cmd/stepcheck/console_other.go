//go:build !windows

package main

import "os"

// enableEscapes reports whether a terminal shows colour codes as colours, as they all do here.
func enableEscapes(*os.File) bool { return true }
