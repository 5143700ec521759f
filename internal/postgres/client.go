package postgres

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// program is a run of one of PostgreSQL's client programs.
type program struct {
	*exec.Cmd
	said *strings.Builder
}

// newProgram gives it no terminal to ask on, and none of waadmin's secrets.
func newProgram(ctx context.Context, path string, args ...string) program {
	p := program{exec.CommandContext(ctx, path, args...), new(strings.Builder)}
	p.Env = append(variables("HOME=", "LD_LIBRARY_PATH="), "LC_ALL=C")
	p.Stderr, p.SysProcAttr = p.said, &syscall.SysProcAttr{Setsid: true}
	return p
}

func variables(prefixes ...string) []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return !slices.ContainsFunc(prefixes, func(p string) bool {
			return strings.HasPrefix(variable, p)
		})
	})
}

// explain gives the program's first error. The lines after it may quote a row.
func (p program) explain(err error) error {
	if err == nil {
		return nil
	}
	name := filepath.Base(p.Path)
	for line := range strings.Lines(p.said.String()) {
		if lower := strings.ToLower(line); strings.Contains(lower, "error:") ||
			strings.Contains(lower, "fatal:") {
			return fmt.Errorf("%s: %s", name, strings.TrimSpace(strings.TrimPrefix(line, name+":")))
		}
	}
	return fmt.Errorf("%s: %w", name, err)
}

// client prepares a program that connects to the database. The password goes in its
// environment, since any user of the machine can read a command line.
func (db *AsIs) client(
	ctx context.Context, path string, args ...string,
) (p program, release func(), err error) {
	p, release = newProgram(ctx, path, args...), func() {}
	var address string
	if db.private != nil {
		address, release, err = db.private.ShortURL()
	} else {
		address, err = clientURL(db.config.URL)
		p.Env = append(p.Env, variables("PG", "KRB5", "SSL_CERT_")...)
		p.Env = append(p.Env, "PGPASSWORD="+db.Pool.Config().ConnConfig.Password)
	}
	p.Args = append(p.Args, "--no-password", "--dbname="+address)
	return p, release, err
}

// clientOptions are those of a URL that libpq knows and that are no secret.
var clientOptions = []string{
	"host", "port", "user", "dbname", "service", "passfile", "options", "connect_timeout",
	"target_session_attrs", "sslmode", "sslcert", "sslkey", "sslrootcert", "sslsni",
	"sslnegotiation", "channel_binding", "require_auth", "krbsrvname",
}

func clientURL(address string) (string, error) {
	u, err := url.Parse(address)
	if err != nil || !strings.HasPrefix(u.Scheme, "postgres") {
		return "", badURL(errors.ErrUnsupported)
	}
	user := ""
	if u.User != nil {
		user = url.User(u.User.Username()).String() + "@"
	}
	options := u.Query()
	maps.DeleteFunc(options, func(name string, _ []string) bool {
		return !slices.Contains(clientOptions, name)
	})
	query := strings.ReplaceAll(options.Encode(), "+", "%20")
	return strings.TrimSuffix("postgres://"+user+u.Host+u.EscapedPath()+"?"+query, "?"), nil
}
