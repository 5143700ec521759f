//go:build interop

package interop

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The package is unpacked and not installed, so that the machine stays as it is.
func TestTheDebianPackage(t *testing.T) {
	t.Parallel()
	dir, err := os.MkdirTemp("/tmp", "waadmin-deb-") //nolint:usetesting // Another user must get in.
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, os.RemoveAll(dir)) })
	tool(t, "..", "env", "VERSION=1.2.3-rc1", "COMPRESSION=none",
		"scripts/deb.sh", os.Getenv("WAADMIN_INTEROP_BINARY"), dir)
	packages, err := filepath.Glob(filepath.Join(dir, "waadmin_1.2.3~rc1_*.deb"))
	require.NoError(t, err)
	require.Len(t, packages, 1)
	tool(t, dir, "dpkg-deb", "--extract", packages[0], dir)
	read := func(name string) string {
		content, err := os.ReadFile(filepath.Join(dir, name))
		require.NoError(t, err)
		return string(content)
	}

	t.Run("runs the main job as its service does", func(t *testing.T) {
		const command = "/usr/sbin/waadminctl"
		assert.Contains(t, read("lib/systemd/system/waadmin.service"), "ExecStart="+command+" serve\n")
		data, settings := filepath.Join(dir, "archive"), filepath.Join(dir, "etc/waadmin/settings")
		moved := strings.ReplaceAll(read("etc/waadmin/settings"), "/var/lib/waadmin", data)
		require.NoError(t, os.WriteFile(settings, []byte(moved), 0))
		require.NoError(t, os.Mkdir(data, 0o750))
		p := program{t: t, path: dir + command, dir: data}
		p = p.with("WAADMIN_SETTINGS="+settings, "HOME="+data)
		if os.Geteuid() == 0 {
			const nobody = 65534
			p.as = &syscall.Credential{Uid: nobody, Gid: nobody}
			require.NoError(t, os.Chown(data, nobody, nobody))
		}
		p.assertReplays(p.mainJob())
		assert.Regexp(t, `ok +store +`+data, p.run("", "doctor"))
	})

	t.Run("credits what it holds", func(t *testing.T) {
		assert.Contains(t, read("usr/share/doc/waadmin/copyright"), "PDFium")
		assert.Regexp(t, `riverqueue/river@\S+: LICENSE\s+Mozilla Public License`,
			read("usr/share/doc/waadmin/THIRD-PARTY"))
	})

	t.Run("completes in each shell", func(t *testing.T) {
		for shell, script := range map[string]string{
			"bash": `. usr/share/bash-completion/completions/waadmin
				COMP_WORDS=(waadmin export fig) COMP_CWORD=2; _waadmin; echo "${COMPREPLY[@]}"`,
			"fish": `source usr/share/fish/vendor_completions.d/waadmin.fish
				complete --do-complete "waadmin export fig"`,
			// zsh completes only in a terminal.
			"zsh": `zmodload zsh/zpty; zpty shell zsh -f
				zpty -w shell 'fpath+=$PWD/usr/share/zsh/vendor-completions; autoload compinit'
				zpty -w shell 'compinit -uD; bindkey -e; echo ready$?'; zpty -r shell seen '*ready0*'
				zpty -w shell $'waadmin export fig\t\C-aecho \C-e done$?'
				zpty -r shell seen '*done0*'; echo $seen`,
		} {
			out := tool(t, dir, "env", "PATH="+dir+"/usr/bin:"+os.Getenv("PATH"), "HOME="+t.TempDir(),
				"TERM=xterm", "timeout", "60", shell, "-c", script)
			assert.Contains(t, out, "figures", shell)
		}
	})
}
