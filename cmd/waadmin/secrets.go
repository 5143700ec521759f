package main

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/waadmin/waadmin/internal/system/redact"
)

var secretName = regexp.MustCompile(`(?i)(secret|password|secret_access_key|session_token)$`)

// secrets hides those that the process was started with. It reads the arguments as they were
// typed, since the error about a mistyped flag may quote its value.
func secrets() redact.Filter {
	var found []string
	previous := ""
	for _, setting := range slices.Concat(os.Args[1:], os.Environ()) {
		found = append(found, redact.PasswordsIn(setting)...)
		if strings.HasPrefix(previous, "--") && secretName.MatchString(previous) {
			found = append(found, setting)
		}
		if name, value, _ := strings.Cut(setting, "="); secretName.MatchString(name) {
			found = append(found, value)
		}
		previous = setting
	}
	return redact.New(found...)
}
