# shellcheck shell=bash
# Completes the commands and options that unreadctl's own help lists. Anything else completes as a file.
_unreadctl() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} word help choices
    local path=() command_pattern='s/^  \([a-z][a-z-]*\) .*/\1/p'
    help=$("$1" --help)
    choices=$help
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if sed -n "$command_pattern" <<<"$help" | grep -qxF -- "$word"; then
            path+=("$word")
            help=$("$1" "${path[@]}" --help)
        fi
    done
    case $previous in
    --to | --scheme | default-scheme) choices='set set-counter bloom packed timed' ;;
    --keep) choices='higher unharmed old new' ;;
    --fleet | --csv | --users-from) return ;;
    *)
        if [[ $current == -* ]]; then
            choices=$(sed -n 's/^  \(-h,\)\?\(--[a-z-]*\).*/\2/p' <<<"$choices"$'\n'"$help" | sort -u)
        else
            choices=$(sed -n "$command_pattern" <<<"$help")
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
}
complete -o default -F _unreadctl unreadctl
