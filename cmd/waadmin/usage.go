package main

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"

	"github.com/alecthomas/kong"

	"github.com/waadmin/waadmin/cmd/waadmin/usage"
)

// version is set by scripts/dist.sh. Any other build has what Go knows of it.
var version string

func versionLine() string {
	built := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok {
		built = cmp.Or(info.Main.Version, built)
	}
	return fmt.Sprintf("waadmin %s %s %s/%s",
		cmp.Or(version, built), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"One of ${enum}."`
}

func (c completionCommand) Run(con console) error {
	script, err := usage.Script(c.Shell)
	if err == nil {
		_, err = con.out.Write(script)
	}
	return err
}

type referenceCommand struct{}

func (referenceCommand) Run(parsed *kong.Context, con console) error {
	_, err := io.WriteString(con.out, usage.Reference(parsed.Model))
	return err
}
