package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"stepcheck/problems"
)

// Each script asks the program what may follow the words so far, and adds the names of files.
var completionScripts = map[string]string{
	"bash": `_stepcheck() {
  local current=$2 words=("${COMP_WORDS[@]:0:COMP_CWORD}") option
  COMPREPLY=()
  while IFS= read -r option; do COMPREPLY+=("$option"); done < <(
    compgen -W "$("${words[@]}" --generate-bash-completion 2>/dev/null)" -- "$current"
    [[ -n $current && $COMP_CWORD -gt 1 ]] && compgen -f -- "$current"
  )
}
complete -o default -o filenames -F _stepcheck stepcheck
`,
	"zsh": `#compdef stepcheck
_stepcheck() {
  compadd -- ${(f)"$(${words[1,CURRENT-1]} --generate-bash-completion 2>/dev/null)"}
  (( CURRENT > 2 )) && _files
}
compdef _stepcheck stepcheck
`,
	"fish": `complete -c stepcheck -a '(stepcheck (commandline -opc)[2..] --generate-bash-completion 2>/dev/null)'
`,
	"powershell": `Register-ArgumentCompleter -Native -CommandName stepcheck -ScriptBlock {
  param($current, $command)
  $words = @($command.CommandElements | Select-Object -Skip 1 | ForEach-Object { "$_" } |
    Where-Object { $_ -ne $current })
  & stepcheck @words --generate-bash-completion 2>$null | Where-Object { $_ -like "$current*" }
}
`,
}

const completionFlag = "--generate-bash-completion"

func completionCommand() *cli.Command {
	return &cli.Command{
		Name:      "completion",
		Usage:     "print a script that completes commands in a shell",
		ArgsUsage: "bash|zsh|fish|powershell",
		Description: `Example, for ~/.bashrc:
  eval "$(stepcheck completion bash)"`,
		Action: func(c *cli.Context) error {
			script, known := completionScripts[c.Args().First()]
			if !known {
				return errors.New("name the shell: bash, zsh, fish or powershell")
			}
			return say(c, script)
		},
	}
}

// complete lists what may follow some words, one on each line.
func complete(app *cli.App, words []string) string {
	return strings.Join(completions(app, words), "\n") + "\n"
}

// completions returns the commands, the problems, or a command's flags.
func completions(app *cli.App, words []string) []string {
	var options []string
	if len(words) == 0 || app.Command(words[0]) == nil {
		for _, command := range app.VisibleCommands() {
			options = append(options, command.Name)
		}
		return options
	}
	command := app.Command(words[0])
	if problemComesNext(command, words[1:]) {
		return builtInIDs()
	}
	for _, flag := range command.Flags {
		options = append(options, "--"+flag.Names()[0])
	}
	return options
}

func problemComesNext(command *cli.Command, args []string) bool {
	if len(args) == 0 {
		return command.ArgsUsage == "PROBLEM"
	}
	last := args[len(args)-1]
	if last == "=" && len(args) > 1 { // bash makes three words of --problem=line
		last = args[len(args)-2]
	}
	flag := flagNamed(command, last)
	return flag != nil && slices.Contains([]string{"problem", "from"}, flag.Names()[0])
}

func builtInIDs() []string {
	var ids []string
	sets, _ := problems.BuiltInSets() // they are embedded
	for _, set := range sets {
		ids = append(ids, string(set.ID))
		for _, p := range set.Problems {
			ids = append(ids, string(p.ID))
		}
	}
	for _, name := range problems.MethodNames {
		ids = append(ids, string(name))
	}
	return ids
}
