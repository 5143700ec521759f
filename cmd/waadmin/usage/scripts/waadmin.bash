# shellcheck shell=bash
# Load with: eval "$(waadmin completion bash)"
_waadmin() {
	local words=("${COMP_WORDS[@]:1:COMP_CWORD}") word
	[[ ${COMP_WORDS[COMP_CWORD]} == = ]] && words+=("")
	COMPREPLY=()
	while IFS=$'\t' read -r word _; do
		COMPREPLY+=("$word")
	done <<<"$(waadmin __complete "${words[@]}" 2>/dev/null)"
	[[ -n ${COMPREPLY[0]} ]] || COMPREPLY=()
}
complete -o default -F _waadmin waadmin waadminctl
