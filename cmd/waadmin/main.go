// Waadmin carries websites through a web archive's work, from nomination to
// the reader.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	_ "time/tzdata"

	"github.com/alecthomas/kong"

	"github.com/waadmin/waadmin/cmd/waadmin/usage"
)

type commands struct {
	globals `group:"Flags of every command"`

	Version kong.VersionFlag `env:"-" help:"Print the version."`

	Serve   serveCommand   `cmd:"" help:"Run the staff site, the portal, replay and the workers."`
	Demo    demoCommand    `cmd:"" help:"Serve a sample archive, in a folder of its own."`
	Worker  workerCommand  `cmd:"" help:"Run the workers alone."`
	User    userCommand    `cmd:"" help:"Manage accounts."`
	Token   tokenCommand   `cmd:"" help:"Manage tokens for the API."`
	Import  importCommand  `cmd:"" help:"Take in a list."`
	Export  exportCommand  `cmd:"" help:"Write a list or a part of the archive to standard output."`
	Harvest harvestCommand `cmd:"" help:"Define and run harvests."`
	QA      qaCommand      `cmd:"" name:"qa" help:"Report on the quality of runs."`
	Access  accessCommand  `cmd:"" help:"Say who may see the captures of an address, and why."`
	Crawl   crawlCommand   `cmd:"" help:"Crawl sites into WARC files, without a database."`
	Ingest  ingestCommand  `cmd:"" help:"Take archive files in."`
	Verify  verifyCommand  `cmd:"" help:"Check every stored file, and repair it from a good copy."`
	Reindex reindexCommand `cmd:"" help:"Build the capture index again from the files."`
	Index   indexCommand   `cmd:"" help:"Print the CDXJ index of archive files."`
	Backup  backupCommand  `cmd:"" help:"Copy the database, the secrets key and new files into a folder."`
	Restore restoreCommand `cmd:"" help:"Check a backup, and make an archive from it."`
	Doctor  doctorCommand  `cmd:"" help:"Check all that the archive needs, and say how to mend it."`

	Completion completionCommand `cmd:"" help:"Print the script by which a shell completes commands."`
	Reference  referenceCommand  `cmd:"" hidden:"" help:"Print the manual's page of commands."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal ends the program at once.
	context.AfterFunc(ctx, stop)
	err := run(ctx, os.Args[1:], console{in: os.Stdin, out: os.Stdout, err: os.Stderr})
	if err != nil {
		fmt.Fprintln(os.Stderr, "waadmin:", oneLine(err))
		os.Exit(1)
	}
}

func oneLine(err error) string {
	return secrets().Text(strings.ReplaceAll(english().Error(err), "\n", "; "))
}

func run(ctx context.Context, args []string, con console) error {
	var cli commands
	parser, err := kong.New(&cli,
		kong.Name("waadmin"),
		kong.Description("Administration of a web archive, from nomination to the reader."),
		kong.DefaultEnvars("WAADMIN"),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true}),
		kong.Vars{"version": versionLine()},
		kong.Writers(con.out, con.err),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(con, &cli.globals),
	)
	if err != nil {
		return err
	}
	// What is being typed is no command yet, and must not be parsed as one.
	if len(args) > 0 && args[0] == usage.Ask {
		return usage.Complete(con.out, parser.Model, args[1:])
	}
	command, err := parser.Parse(args)
	if err != nil {
		return fmt.Errorf("%w (see --help)", err)
	}
	return command.Run()
}
