package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// flagsFirst moves a command's flags before its other words, where the library needs them.
func flagsFirst(app *cli.App, args []string) []string {
	if len(args) < 3 || app.Command(args[1]) == nil {
		return args
	}
	command := app.Command(args[1])
	flags := slices.Clone(args[:2])
	words := []string{"--"}
	for i := 2; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--":
			return slices.Concat(flags, words, args[i+1:])
		case !isFlag(arg):
			words = append(words, arg)
		case names(arg, cli.HelpFlag):
			return append(flags[:2], arg) // the library would take any other word for a topic
		case !takesValue(flagNamed(command, arg)):
			flags = append(flags, arg)
		case i+1 < len(args):
			i++
			flags = append(flags, arg, args[i])
		default:
			return append(flags, arg) // for the library to report the missing value
		}
	}
	return append(flags, words...)
}

func isFlag(arg string) bool { return len(arg) > 1 && arg[0] == '-' }

func names(arg string, flag cli.Flag) bool {
	return isFlag(arg) && slices.Contains(flag.Names(), strings.TrimLeft(arg, "-"))
}

// flagNamed returns the flag that a word such as -p stands for, or nil.
func flagNamed(command *cli.Command, arg string) cli.Flag {
	for _, flag := range command.Flags {
		if names(arg, flag) {
			return flag
		}
	}
	return nil
}

func takesValue(flag cli.Flag) bool {
	described, isKnown := flag.(cli.DocGenerationFlag)
	return isKnown && described.TakesValue()
}
