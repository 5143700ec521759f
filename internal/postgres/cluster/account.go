package cluster

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/user"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// account says whom the server runs as when waadmin is root, which PostgreSQL
// refuses to be: the cluster's owner, or else an unprivileged account.
func (c *Cluster) account() (*syscall.Credential, error) {
	if os.Geteuid() != 0 {
		return nil, nil
	}
	var stat unix.Stat_t
	err := unix.Stat(c.path(dataDir), &stat)
	if errors.Is(err, fs.ErrNotExist) {
		return unprivileged()
	}
	if err != nil {
		return nil, fmt.Errorf("stat %s: %w", c.path(dataDir), err)
	}
	// The owner may be root after cp -r, or unknown here after a move from another machine.
	if _, err := user.LookupId(strconv.Itoa(int(stat.Uid))); err == nil && stat.Uid != 0 {
		return &syscall.Credential{Uid: stat.Uid, Gid: stat.Gid}, nil
	}
	account, err := unprivileged()
	if err != nil {
		return nil, err
	}
	return account, giveTo(account, c.path(dataDir))
}

func unprivileged() (*syscall.Credential, error) {
	for _, name := range []string{"waadmin", "postgres", "_postgres", "nobody"} {
		found, err := user.Lookup(name)
		if err != nil {
			continue
		}
		uid, uidErr := strconv.Atoi(found.Uid)
		gid, gidErr := strconv.Atoi(found.Gid)
		if uidErr == nil && gidErr == nil && uid != 0 {
			return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}, nil
		}
	}
	return nil, errors.New("PostgreSQL cannot run as root: add a user named waadmin for it")
}

// giveTo changes the owner of a tree. The top comes last, so that an
// interrupted change is taken up again.
func giveTo(account *syscall.Credential, dir string) error {
	if account == nil {
		return nil
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	uid, gid := int(account.Uid), int(account.Gid)
	err = fs.WalkDir(root.FS(), ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || path == "." {
			return err
		}
		return root.Lchown(path, uid, gid)
	})
	if err != nil {
		return err
	}
	return os.Chown(dir, uid, gid)
}
