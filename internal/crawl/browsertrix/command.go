package browsertrix

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/waadmin/waadmin/internal/system/reach"
)

// Image is the release whose source the settings and the log were checked against.
const Image = "docker.io/webrecorder/browsertrix-crawler:1.14.1"

// mounted is where a container has the job's folder.
const mounted = "/crawls"

// Command starts the crawler. Its words may hold {dir}, the job's folder, which a container
// must mount at /crawls; {name}, a name for the container; and {port}, that of the proxy.
type Command []string

// FindCommand gives the usual one for Docker or Podman, or none.
func FindCommand() Command {
	for _, engine := range [][2]string{
		{"docker", "--add-host=host.docker.internal:host-gateway"},
		{"podman", "--network=pasta:-T,{port}"},
	} {
		if _, err := exec.LookPath(engine[0]); err == nil {
			return Command{
				engine[0], "run", "--rm", "--name={name}", engine[1], "--volume={dir}:" + mounted,
				Image, "crawl",
			}
		}
	}
	return nil
}

// inside is the job's folder as the crawler sees it.
func (c Command) inside(dir string) string {
	if slices.ContainsFunc(c, func(word string) bool { return strings.Contains(word, "{dir}:") }) {
		return mounted
	}
	return dir
}

func (c Command) runsOn(engine string) bool { return filepath.Base(c[0]) == engine }

// startProxy gives the proxy, and its address as the crawler must dial it.
func (c Command) startProxy(ctx context.Context, dial reach.Dial) (*reach.Proxy, string, error) {
	host, bridge := "127.0.0.1", netip.MustParsePrefix("127.0.0.1/8")
	if c.runsOn("docker") {
		// Docker Desktop has no bridge on this machine, and passes that name on to loopback.
		host, bridge = "host.docker.internal", cmp.Or(addressOf("docker0"), bridge)
	}
	proxy, err := reach.StartProxy(ctx, bridge.Addr(), bridge, dial)
	if err != nil {
		return nil, "", err
	}
	return proxy, fmt.Sprintf("http://%s:%d", host, proxy.Address().Port()), nil
}

func addressOf(device string) netip.Prefix {
	if found, err := net.InterfaceByName(device); err == nil {
		addresses, _ := found.Addrs()
		for _, a := range addresses {
			if network, err := netip.ParsePrefix(a.String()); err == nil && network.Addr().Is4() {
				return network
			}
		}
	}
	return netip.Prefix{}
}

func (c Command) fill(ctx context.Context, dir, name string, port uint16) *exec.Cmd {
	fill := strings.NewReplacer("{dir}", dir, "{name}", name, "{port}", fmt.Sprint(port))
	var words []string
	for _, word := range c {
		words = append(words, fill.Replace(word))
	}
	words = append(words, "--config", filepath.Join(c.inside(dir), configFile))
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	// Ctrl-C in a terminal must not count as the first of the crawler's two signals.
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	command.Dir, command.WaitDelay = dir, 5*time.Second
	command.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "WAADMIN_") || strings.HasPrefix(variable, "AWS_")
	})
	return command
}

// remove ends a container that has outlived its client, if there is one.
func (c Command) remove(ctx context.Context, name string) {
	if c.runsOn("docker") || c.runsOn("podman") {
		ctx, cancel := context.WithTimeout(ctx, time.Minute)
		defer cancel()
		_ = exec.CommandContext(ctx, c[0], "rm", "--force", name).Run()
	}
}
