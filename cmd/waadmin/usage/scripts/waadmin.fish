# Load with: waadmin completion fish | source
function __waadmin_offers
    set -l words (commandline -opc)
    set -e words[1]
    set -l last (commandline -ct)
    set -l offers (waadmin __complete $words "$last" 2>/dev/null)
    if set -q offers[1]
        printf '%s\n' $offers
    else
        __fish_complete_path "$last"
    end
end
complete -c waadmin -c waadminctl -f -a '(__waadmin_offers)'
