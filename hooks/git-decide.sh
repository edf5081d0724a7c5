# shellcheck shell=sh
# Written by `git decide init`, and sourced by one line in each git hook beside it.
# It runs git-decide, then returns to the hook with the arguments and input as they were.
# It exits only on a finding, and is safe under `set -eu`.

# A GUI client often has no Node on its PATH, so `init` records its own in the local git config.
decide_tool() {
  if command -v git-decide >/dev/null && command -v node >/dev/null; then
    git-decide "$@"
  elif decide_node=$(git config --local decide.node) && [ -x "$decide_node" ] &&
    decide_script=$(git config --local decide.script) && [ -f "$decide_script" ] &&
    [ "${decide_script#*/.yarn/unplugged/}" = "$decide_script" ]; then
    "$decide_node" "$decide_script" "$@"
  elif command -v git-decide >/dev/null; then
    git-decide "$@"
  elif [ -x node_modules/.bin/git-decide ]; then
    node_modules/.bin/git-decide "$@"
  elif [ -f .pnp.cjs ] && grep -q '"git-decide"' .pnp.cjs; then
    # Yarn PnP keeps packages in archives, which only its loader can open.
    [ -x "$decide_node" ] || decide_node=node
    "$decide_node" -r ./.pnp.cjs -e 'require("git-decide/bin/git-decide.cjs")' git-decide "$@"
  else
    return 127
  fi
}

# `git decide uninstall --clone` leaves the file `off`, since it may not edit the team's hooks.
decide_run() {
  [ ! -f "$decide_git/decide/off" ] || return 0
  if [ -z "$decide_input" ]; then
    decide_tool hook "$decide_hook" "$@" </dev/null
  else
    printf %s "$decide_input" | decide_tool hook "$decide_hook" "$@"
  fi
}

# Node also exits 1 when it cannot start, so 1 is a finding only from a tool that starts.
decide_check() {
  decide_status=0
  decide_run "$@" || decide_status=$?
  case $decide_status in
    0) return 0 ;;
    1) if decide_tool --version >/dev/null 2>&1 </dev/null; then exit 1; fi ;;
  esac
  if [ "$decide_status" = 127 ] && ! decide_was_installed; then decide_advise; return 0; fi
  decide_trouble="failed with status $decide_status"
  [ "$decide_status" != 127 ] || decide_trouble='was not found'
  echo "warning: git-decide $decide_trouble, so $decide_hook did not check decisions." >&2
}

decide_was_installed() {
  command -v git-decide || git config --local decide.script || [ -x node_modules/.bin/git-decide ]
} >/dev/null

# Someone who never had the tool is told once in each clone. The agents' hook lines share the key.
decide_advise() {
  ! git config advice.decideNotInstalled >/dev/null || return 0
  git config --local advice.decideNotInstalled false
  decide_how='To install it, run `npm pack` in a clone of git-decide and `npm install -g` on the file that this makes'
  ! grep -qs '"git-decide"' package.json || decide_how='Install the packages of this project'
  echo 'hint: This repository checks changes against its decisions with git-decide, which is not installed.'
  echo "hint: $decide_how, then run \`git decide init\` here."
  echo 'hint: Nothing is blocked here without it, and this is said only once.'
} >&2

# Lines are joined in batches, because each append copies the whole string.
decide_read_input() {
  decide_batch='' decide_count=0
  while IFS= read -r decide_line || [ -n "$decide_line" ]; do
    decide_batch="$decide_batch$decide_line
"
    decide_count=$((decide_count + 1))
    [ $((decide_count % 200)) != 0 ] || decide_input=$decide_input$decide_batch decide_batch=''
  done 2>/dev/null
  decide_input=$decide_input$decide_batch
  [ -z "$decide_input" ] || exec <<END
${decide_input%?}
END
}

# True while the refs stand as they did when a hook last kept what was fetched, and left its mark.
# The mark also says whether a new event waits for a commit. Git reads the refs, however it stores them.
decide_mark_holds() {
  decide_mark=$decide_own/decide/idle
  [ -f "$decide_mark" ] &&
    { read -r decide_state && read -r decide_refs && read -r decide_tips; } <"$decide_mark" &&
    decide_now=$(git for-each-ref --format='%(refname)=%(objectname)' $decide_refs) &&
    set -- $decide_now && [ "$*" = "$decide_tips" ]
} 2>/dev/null

# True only where it is sure that Node would find nothing to do after this commit.
decide_commit_is_idle() {
  # A rebase's commits are linked when it ends, and each git that works on it looks for a fetch once.
  if [ -d "$decide_own/rebase-merge" ]; then
    decide_seen=$decide_own/rebase-merge/git-decide-$PPID
    [ ! -f "$decide_seen" ] || return 0
    true >"$decide_seen"
    decide_mark_holds
    return
  fi
  decide_mark_holds && [ "$decide_state" = idle ] &&
    decide_message=$(git rev-list --no-walk --encoding=UTF-8 --format=%B HEAD --) || return 1
  case $decide_message in
    *[Dd][Ee][Cc][Ii][Ss][Ii][Oo][Nn]:* | *[Dd][Ee][Cc][Ii][Ss][Ii][Oo][Nn][Ss]:*) return 1 ;;
  esac
} 2>/dev/null

# git-lfs installs no hook where there is one, and a push would then leave its files behind.
decide_stand_in_for_lfs() {
  [ -d "$decide_git/lfs/objects" ] && command -v git-lfs >/dev/null || return 0
  grep -q '^# Created by git decide init' "$0" && ! grep -q 'git.lfs' "$0" || return 0
  printf %s "$decide_input" | git lfs pre-push "$@" || exit
}

decide_main() {
  # The pre-commit framework runs an earlier hook as NAME.legacy, on Windows after a backslash.
  decide_hook=${0##*[/\\]} decide_input='' decide_own=${GIT_DIR:-.git}
  decide_hook=${decide_hook%%.*} decide_git=$decide_own
  [ ! -f "$decide_git/commondir" ] || decide_git=$decide_git/../..

  # `git decide doctor` asks whether git reaches the tool, and wants nothing else to run.
  if [ "${GIT_DECIDE_PROBE-} $decide_hook" = 'commit pre-commit' ]; then
    echo 'git-decide: reached'
    decide_check
    exit 0
  elif [ -n "${GIT_DECIDE_PROBE-}" ]; then
    decide_tool --version >/dev/null && echo 'git-decide: reached' || echo 'git-decide: missing'
    exit 0
  fi

  case $decide_hook in
    pre-commit) decide_check "$@" ;;
    # Whatever reads a log with a message rule in force leaves this file, as pre-commit just did.
    commit-msg) [ ! -f "$decide_own/decide/message-rules" ] || decide_check "$@" ;;
    pre-push) decide_read_input; decide_check "$@"; decide_stand_in_for_lfs "$@" ;;
    post-commit) decide_commit_is_idle || decide_run "$@" ;;
    post-merge) decide_run "$@" ;;
    # Only a new worktree has no previous commit.
    post-checkout) case ${1-} in *[!0]*) ;; *) decide_run "$@" ;; esac ;;
    post-rewrite) decide_read_input; decide_run "$@" ;;
    # `init` takes this hook out, but a hook manager may still be told to put it back.
    reference-transaction)
      [ "${1-}" != committed ] || decide_read_input
      case $decide_input in *' refs/decisions-remotes/'*) decide_run "$@" ;; esac ;;
  esac
}

[ -n "${decide_hook-}" ] || decide_main "$@" || :
