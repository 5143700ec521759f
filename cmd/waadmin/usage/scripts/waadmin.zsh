#compdef waadmin waadminctl
# Load with: source <(waadmin completion zsh)
_waadmin() {
	local -a offers
	offers=(${(f)"$(waadmin __complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
	if (($#offers)); then
		offers=("${(@)offers%$'\t'}")
		offers=("${(@)offers/$'\t'/:}")
		_describe waadmin offers
	else
		compset -P '--*='
		_files
	fi
}
if [[ $funcstack[1] == _waadmin ]]; then
	_waadmin "$@"
else
	compdef _waadmin waadmin waadminctl
fi
