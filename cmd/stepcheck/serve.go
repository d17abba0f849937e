package main

import (
	"fmt"
	"net"
	"os"
	"os/signal"
	"syscall"

	"github.com/urfave/cli/v2"

	"stepcheck/grader/web"
	"stepcheck/problems"
)

func serveCommand() *cli.Command {
	return &cli.Command{
		Name: "serve", Usage: "serve a page for checking work in a browser",
		Description: `Examples:
  stepcheck serve
  stepcheck serve --addr :8080 --problem worksheet --problem extra.toml`,
		Flags: append([]cli.Flag{
			&cli.StringFlag{
				Name:  "addr",
				Value: "127.0.0.1:8080",
				Usage: "listen at `HOST:PORT`; \":8080\" lets other computers in",
			},
			&cli.StringSliceFlag{
				Name:    "problem",
				Aliases: []string{"p"},
				Usage:   "offer only `P`: an id, a set or a file",
			},
			switchFlag("reveal", "give expected values and the answer keys to everyone who opens the page"),
		}, markingFlags()...),
		Action: serve,
	}
}

func serve(c *cli.Context) error {
	if c.Args().Present() {
		return fmt.Errorf("serve takes no %q; choose what is offered with --problem", c.Args().First())
	}
	sets, err := offered(c)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(c.Context, os.Interrupt, syscall.SIGTERM)
	defer stop()
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", c.String("addr"))
	if err != nil {
		return fmt.Errorf("%w; --addr chooses another address, as in --addr 127.0.0.1:8081", err)
	}
	address := listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		const opening = "Open http://localhost:%d/ here, or this computer's name from others. Ctrl+C stops it.\n"
		fmt.Fprintf(c.App.Writer, opening, address.Port)
	} else {
		fmt.Fprintf(c.App.Writer, "Open http://%s/ in a browser. Ctrl+C stops it.\n", address)
	}
	return web.New(sets, c.Bool("reveal"), web.DefaultLimits()).Serve(ctx, listener)
}

func offered(c *cli.Context) ([]*problems.Set, error) {
	names := c.StringSlice("problem")
	for _, name := range problems.SetNames {
		if !c.IsSet("problem") {
			names = append(names, string(name))
		}
	}
	var sets []*problems.Set
	for _, name := range names {
		set, err := load(c, name)
		if err != nil {
			return nil, err
		}
		for _, other := range sets {
			if other.ID == set.ID {
				return nil, fmt.Errorf("two of the things to offer are both named %s; rename one", set.ID)
			}
		}
		sets = append(sets, set)
	}
	return sets, nil
}
