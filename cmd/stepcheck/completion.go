package main

import (
	"errors"
	"strings"

	"github.com/urfave/cli/v2"

	"stepcheck/problems"
)

// Each script asks the program what may follow the words so far, and adds the names of files.
var completionScripts = map[string]string{
	"bash": `_stepcheck() {
  local current=${COMP_WORDS[COMP_CWORD]} words=("${COMP_WORDS[@]:0:COMP_CWORD}")
  COMPREPLY=($(compgen -W "$("${words[@]}" --generate-bash-completion 2>/dev/null)" -- "$current"))
  [[ -n $current && $COMP_CWORD -gt 1 ]] && COMPREPLY+=($(compgen -f -- "$current"))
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
  $words = @($command.CommandElements | Select-Object -Skip 1 | ForEach-Object { "$_" } | Where-Object { $_ -ne $current })
  & stepcheck @words --generate-bash-completion 2>$null | Where-Object { $_ -like "$current*" }
}
`,
}

const completionFlag = "--generate-bash-completion"

func completionCommand() *cli.Command {
	return &cli.Command{
		Name: "completion", Usage: "print a script that completes commands in a shell", ArgsUsage: "bash|zsh|fish|powershell",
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

// complete lists what may follow some words: the commands, a problem, or the command's flags.
func complete(app *cli.App, words []string) string {
	var options []string
	if len(words) == 0 || app.Command(words[0]) == nil {
		for _, command := range app.VisibleCommands() {
			options = append(options, command.Name)
		}
		return strings.Join(options, "\n") + "\n"
	}
	command, last := app.Command(words[0]), words[len(words)-1]
	if last == "--problem" || last == "--from" || len(words) == 1 && command.ArgsUsage == "PROBLEM" {
		sets, _ := problems.BuiltInSets()
		for _, set := range sets {
			options = append(options, string(set.ID))
			for _, p := range set.Problems {
				options = append(options, string(p.ID))
			}
		}
		for _, name := range problems.MethodNames {
			options = append(options, string(name))
		}
		return strings.Join(options, "\n") + "\n"
	}
	for _, flag := range command.Flags {
		options = append(options, "--"+flag.Names()[0])
	}
	return strings.Join(options, "\n") + "\n"
}
