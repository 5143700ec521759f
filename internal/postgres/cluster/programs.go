package cluster

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// MinVersion is the oldest major version of PostgreSQL that waadmin works with.
const MinVersion = 15

func usualPlaces() []string {
	places := append(filepath.SplitList(os.Getenv("PATH")),
		"/usr/lib/postgresql/*/bin",         // Debian and Ubuntu
		"/usr/pgsql-*/bin",                  // Red Hat
		"/opt/homebrew/opt/postgresql*/bin", // Homebrew
		"/usr/local/opt/postgresql*/bin",
		"/home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
		"/opt/waadmin/postgresql*/bin", // micromamba, by scripts/install.sh
	)
	if home, err := os.UserHomeDir(); err == nil {
		places = append(places, filepath.Join(home, ".local/share/waadmin/postgresql*/bin"))
	}
	return places
}

// findPrograms returns the folder of the first PostgreSQL of the wanted major
// version that the account can run. Version 0 stands for any supported one.
func findPrograms(
	ctx context.Context, places []string, want int, account *syscall.Credential,
) (string, error) {
	var others []string
	for _, dir := range installations(places, "postgres") {
		version, err := versionOf(ctx, dir, "postgres", account)
		switch {
		case ctx.Err() != nil:
			return "", ctx.Err()
		case err != nil:
			others = append(others, fmt.Sprintf("one that cannot run (%v)", err))
		case version == want, want == 0 && version >= MinVersion:
			return dir, nil
		default:
			others = append(others, fmt.Sprintf("version %d in %s", version, dir))
		}
	}
	return "", notInstalled(want, others)
}

// installations lists the folders that hold a program, newest first within a place.
func installations(places []string, name string) []string {
	var dirs []string
	for _, place := range places {
		matches, _ := filepath.Glob(filepath.Join(place, name))
		for _, match := range slices.Backward(matches) {
			program, err := filepath.EvalSymlinks(match)
			dir := filepath.Dir(program)
			// Debian's clients on the PATH are links to a wrapper that picks a version by itself.
			isWrapper := filepath.Base(program) != name
			if err == nil && !isWrapper && filepath.IsAbs(dir) && !slices.Contains(dirs, dir) {
				dirs = append(dirs, dir)
			}
		}
	}
	return dirs
}

func versionOf(ctx context.Context, dir, name string, account *syscall.Credential) (int, error) {
	program := filepath.Join(dir, name)
	out, err := detached(ctx, account, program, "--version").Output()
	var version int
	if err == nil {
		_, err = fmt.Sscanf(string(out), name+" (PostgreSQL) %d", &version)
	}
	if err != nil {
		return 0, fmt.Errorf("%s --version: %w", program, err)
	}
	return version, nil
}

func notInstalled(want int, others []string) error {
	found := ""
	if len(others) > 0 {
		found = " (found " + strings.Join(others, "; ") + ")"
	}
	if want == 0 {
		return fmt.Errorf("PostgreSQL %d or later is not installed%s: run `apt install postgresql` "+
			"or `brew install postgresql@17`, or give --database-url", MinVersion, found)
	}
	return fmt.Errorf("the cluster was made by PostgreSQL %[1]d, which is not installed%[2]s: "+
		"run `apt install postgresql-%[1]d` or `brew install postgresql@%[1]d`", want, found)
}
