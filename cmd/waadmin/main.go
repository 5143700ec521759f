// Waadmin carries websites through a web archive's work, from nomination to
// the reader.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

type commands struct {
	Crawl crawlCommand `cmd:"" help:"Crawl sites into WARC files, without a database."`
	Index indexCommand `cmd:"" help:"Print the CDXJ index of archive files."`
}

// console is the standard streams of a command.
type console struct {
	in       io.Reader
	out, err io.Writer
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal ends the program at once.
	context.AfterFunc(ctx, stop)
	err := run(ctx, os.Args[1:], console{in: os.Stdin, out: os.Stdout, err: os.Stderr})
	if err != nil {
		fmt.Fprintln(os.Stderr, "waadmin:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, con console) error {
	parser, err := kong.New(&commands{},
		kong.Name("waadmin"),
		kong.DefaultEnvars("WAADMIN"),
		kong.Writers(con.out, con.err),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(con),
	)
	if err != nil {
		return err
	}
	command, err := parser.Parse(args)
	if err != nil {
		return err
	}
	return command.Run()
}
