package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

const loopbackAddresses = 16

const nginxConfig = `daemon off;
master_process off;
pid nginx.pid;
events {}
http {
	access_log off;
	log_not_found off;
	sendfile on;
	client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp;
	uwsgi_temp_path tmp; scgi_temp_path tmp;
	default_type application/octet-stream;
	types {
		text/html html; text/css css; text/javascript js; text/plain txt py;
		image/png png; image/svg+xml svg; application/json json; text/xml xml;
	}
	server {
%s	}
}
`

// serveDocumentation starts nginx with both manuals on each address.
func (b bench) serveDocumentation(ctx context.Context) (seeds []string, stop func(), err error) {
	server, endpoints, err := listenLines(ctx)
	if err != nil {
		return nil, nil, err
	}
	for _, manual := range []string{"python3.11-doc", "installation-guide-amd64"} {
		folder, err := find(ctx, manual)
		if err != nil {
			return nil, nil, err
		}
		server += fmt.Sprintf("\t\tlocation /%s/ { alias %s/; }\n", manual, folder)
		for _, endpoint := range endpoints {
			seeds = append(seeds, "http://"+endpoint+"/"+manual+"/index.html")
		}
	}
	if stop, err = b.startNginx(ctx, server); err != nil {
		return nil, nil, err
	}
	if err := awaitListener(ctx, endpoints[len(endpoints)-1]); err != nil {
		stop()
		return nil, nil, err
	}
	return seeds, stop, nil
}

// listenLines finds a free port on each address.
func listenLines(ctx context.Context) (lines string, endpoints []string, err error) {
	for i := range loopbackAddresses {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", fmt.Sprintf("127.0.0.%d:0", i+1))
		if err != nil {
			return "", nil, err
		}
		defer listener.Close()
		endpoints = append(endpoints, listener.Addr().String())
		lines += "\t\tlisten " + endpoints[i] + ";\n"
	}
	return lines, endpoints, nil
}

func (b bench) startNginx(ctx context.Context, server string) (stop func(), err error) {
	program, err := find(ctx, "nginx")
	if err != nil {
		return nil, err
	}
	config := filepath.Join(b.dir, "nginx.conf")
	if err := os.WriteFile(config, fmt.Appendf(nil, nginxConfig, server), 0o600); err != nil {
		return nil, err
	}
	nginx := exec.CommandContext(ctx, program, "-e", "stderr", "-p", b.dir, "-c", config)
	nginx.Stderr = os.Stderr
	return func() {
		_ = nginx.Process.Signal(syscall.SIGTERM) // It may have ended already.
		_ = nginx.Wait()
	}, nginx.Start()
}

func awaitListener(ctx context.Context, endpoint string) (err error) {
	for range 100 {
		var conn net.Conn
		if conn, err = new(net.Dialer).DialContext(ctx, "tcp", endpoint); err == nil {
			return conn.Close()
		}
		time.Sleep(50 * time.Millisecond)
	}
	return fmt.Errorf("wait for nginx: %w", err)
}

func find(ctx context.Context, name string) (string, error) {
	path, err := exec.CommandContext(ctx, "scripts/find.sh", name).Output()
	if err != nil {
		return "", fmt.Errorf("%s is missing: run scripts/install.sh %[1]s", name)
	}
	return strings.TrimSpace(string(path)), nil
}
