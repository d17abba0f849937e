package main

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes reports whether a terminal shows colour codes as colours. The classic console must be asked to.
func enableEscapes(terminal *os.File) bool {
	console := windows.Handle(terminal.Fd())
	var mode uint32
	if windows.GetConsoleMode(console, &mode) != nil {
		return false
	}
	const escapes = windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING
	return windows.SetConsoleMode(console, mode|escapes) == nil
}
