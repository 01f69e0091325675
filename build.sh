#!/usr/bin/env bash
# Builds, plays and tests ressort. It installs what is missing, and says what it runs to do so.
set -euo pipefail
cd "$(dirname "$0")"
target_dir=${CARGO_TARGET_DIR:-target}
# Checks build apart from the tests, so that both can run at once.
lint_dir=$target_dir/lint
release=50e15f8

usage() {
    cat <<'END'
usage: ./build.sh COMMAND
  run [FLAGS]     play demoman while it records, then verify the recording
  test            run every test
  compat [quick]  check that the release's programs, names, flags and files still work;
                  `quick` leaves out `embed`, and the examples that `test` runs too
  cross [CPU [quick]]
                  check that release, aarch64, powerpc and wasm32 builds give the same results,
                  or only powerpc or aarch64; `quick` optimises nothing, and leaves out the searches,
                  the pictures and all the games but demoman
  emulated CPU [quick]
                  build the headless programs for powerpc or aarch64
  embed           follow the tutorial, and play a game in macroquad and verify it with no std
  templates       build and test what `ressort new` makes, follow its tutorial, and edit it as it runs
  web GAME        write target/web/GAME.html, which plays one of the games
  browsers [quick]
                  play every game in Chromium and Firefox; `quick` plays only depot, unoptimised, in Chromium
  windows         build every program with MinGW, ship warren, and verify the golden replays under Wine
  package         package the crates, and install and run the programs from the last commit
  interop         have Phaser, in headless Chromium, load an exported animation
  lint            check formatting, lints and the API docs
  features        check each library alone, and with each of its features
  bench [NAME…]   measure speed beside the peers; docs/performance.md has the rows
  limits          do the largest work that docs/formats.md allows, within 512 MB
  audit           audit every planted level and shipped scene, and hold solve to its figures
  maps            hold `scene draw` to Tiled's own pictures
  soak            run the mover's property test for 100 million body-steps, and exhaust Microban 7
  fuzz [SECONDS [TARGET]]
                  run each fuzz target, or one, for 30 seconds by default
END
}

say() { printf '== %s\n' "$*" >&2; }
fail() { printf 'error: %s\n' "$*" >&2; exit 1; }
have() { for program in "$@"; do command -v "$program" >/dev/null || return 1; done; }
loudly() { say "$*"; "$@"; }

as_root() {
    if [ "$(id -u)" = 0 ]; then loudly "$@"; else loudly sudo "$@"; fi
}

# install WHAT APT DNF PACMAN BREW: each is that manager's list of packages, or "" if it has none.
# shellcheck disable=SC2086 # The lists are meant to split.
install() {
    say "$1 is missing"
    if have apt-get && [ -n "$2" ]; then
        # Two commands of this script may run at once, so they take turns.
        [ -n "${apt_is_updated:-}" ] || as_root flock /var/lib/apt apt-get update -qq
        apt_is_updated=yes
        as_root flock /var/lib/apt env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $2 >&2
    elif have dnf && [ -n "$3" ]; then
        as_root dnf install -y $3 >&2
    elif have pacman && [ -n "$4" ]; then
        as_root pacman -S --needed --noconfirm $4 >&2
    elif have brew && [ -n "$5" ]; then
        loudly brew install $5 >&2
    else
        fail "this script cannot install $1 here; install it and try again (on Debian: $2)"
    fi
}

# links COMPILER [FLAGS]: whether it can link an empty program.
links() {
    local out status=0
    out=$(mktemp)
    echo 'int main(void) { return 0; }' | "$1" -x c - -o "$out" "${@:2}" 2>/dev/null || status=$?
    rm -f "$out"
    return $status
}

need_linker() { links cc || install "a C linker" "gcc libc6-dev" gcc gcc ""; }

need_sdl() {
    need_linker
    if have brew; then export LIBRARY_PATH="${LIBRARY_PATH:+$LIBRARY_PATH:}$(brew --prefix)/lib"; fi
    links cc -lSDL2 || install SDL2 libsdl2-dev SDL2-devel sdl2-compat sdl2
}

need_desktop() {
    have Xvfb xdotool xwd setxkbmap openbox || install "a virtual desktop for the window tests" \
        "xvfb xdotool x11-apps x11-xkb-utils openbox" \
        "xorg-x11-server-Xvfb xdotool xwd setxkbmap openbox" \
        "xorg-server-xvfb xdotool xorg-xwd xorg-setxkbmap openbox" ""
}

need_cxx() { have c++ || install "a C++ compiler for libFuzzer" g++ gcc-c++ gcc ""; }

run() {
    need_sdl
    loudly cargo build --release --locked -p demoman
    local game=$target_dir/release/demoman name played
    name=runs/$(date +%Y%m%d-%H%M%S)-$$
    say "$game play --record $name.rr $*"
    if played=$("$game" play --record "$name.rr" "$@"); then
        echo "$played"
    elif [[ $played == *"there is no display"* ]]; then
        say "There is no display, so the bot plays."
        loudly "$game" sim --frames 30000 --record "$name.rr" "$@"
        loudly "$game" shot "$name.png" --at 600 "$@"
    else
        exit 1
    fi
    if [ ! -e "$name.rr" ]; then
        say "No run was started, so there is nothing to verify."
        return
    fi
    # Each restart went to a file of its own.
    shopt -s nullglob
    loudly "$game" verify "$name.rr" "$name"-*.rr
}

run_tests() {
    need_sdl
    local skips=(--skip soak_ --skip at_length_ --skip at_the_limits --skip outside:: --skip templates::built_ --skip against_tiled:: --skip under_wine:: --skip compat::names)
    if [ "$(uname)" = Linux ]; then
        need_desktop
    else
        say "Skipping the window tests: they need Xvfb."
        skips+=(--skip window:: --skip under_xvfb_)
    fi
    if [ ! -d "${RESSORT_CORPUS:-}" ]; then
        say "Skipping the tests on other people's files: RESSORT_CORPUS names no folder."
        skips+=(--skip corpus:: --skip corpus_)
    fi
    loudly cargo test --workspace --locked -- --include-ignored "${skips[@]}"
}

api_docs() {
    RUSTDOCFLAGS="-D warnings" loudly cargo doc --workspace --exclude ressort-tests --exclude ressort-promises --exclude ressort-wasm-check --no-deps --locked --target-dir "$lint_dir"
}

lint() {
    for tool in rustfmt clippy; do
        cargo "${tool#rust}" --version >/dev/null 2>&1 || loudly rustup component add "$tool"
    done
    need_linker
    # With one profile, the workspaces share what is checked of their dependencies.
    export CARGO_PROFILE_DEV_OPT_LEVEL=1 CARGO_PROFILE_DEV_LTO=off CARGO_PROFILE_DEV_DEBUG_ASSERTIONS=false CARGO_PROFILE_DEV_OVERFLOW_CHECKS=true
    local clippy=(cargo clippy --workspace --locked --target-dir "$lint_dir") flags
    loudly cargo fmt --all --check
    loudly "${clippy[@]}" --all-targets -- -D warnings
    api_docs
    for other in fuzz tests/embed tests/peers; do
        flags=(--manifest-path "$other/Cargo.toml" --no-default-features)
        if [ $other = tests/peers ] && ! git diff --quiet $release -- $other/src/rapier_walkers.rs 2>/dev/null; then
            flags+=(--features rapier)
        fi
        (cd $other && loudly cargo fmt --check)
        if [ $other = tests/embed ]; then
            # Checked together, macroquad would turn on std in a dependency of the program that has none.
            loudly "${clippy[@]}" "${flags[@]}" --exclude hop-macroquad -- -D warnings
            flags+=(--exclude hop-bare)
        fi
        loudly "${clippy[@]}" "${flags[@]}" -- -D warnings
    done
}

# A workspace build turns on every feature that any member wants, and so hides a missing gate.
features() {
    need_linker
    local clippy=(cargo clippy --locked --target-dir "$lint_dir")
    for library in ressort-core ressort-formats ressort-cli ressort-sdl ressort-web demoman depot dusty roam soldier warren; do
        loudly "${clippy[@]}" -p "$library" --no-default-features -- -D warnings
    done
    for feature in ase assets audio files frontend gif importer json ldtk ogg png studio tiled wav files,studio json,studio png,studio audio,json; do
        loudly "${clippy[@]}" -p ressort-formats --features "$feature" -- -D warnings
    done
    loudly "${clippy[@]}" --manifest-path tests/peers/Cargo.toml -- -D warnings
}

compat() {
    need_sdl
    api_docs
    if git cat-file -e $release 2>/dev/null; then
        git diff --quiet --diff-filter=a --no-renames $release -- tests/compat tests/golden ||
            fail "a released sample was changed; see \`git diff $release -- tests/compat tests/golden\`"
    fi
    loudly cargo test --workspace --locked --test suite -- --include-ignored compat:: golden::
    [ "${1:-}" != quick ] || return 0
    loudly cargo test --workspace --locked --doc TheReleasesExamples
    embed
}

# Points cargo at the source of the standard library, for a target that rustup cannot fetch.
need_std_source() {
    [ -z "${__CARGO_TESTS_ONLY_SRC_ROOT:-}" ] || return 0
    local root version
    root=$(rustc --print sysroot)
    if [ ! -d "$root/lib/rustlib/src" ] && ! rustup component add rust-src 2>/dev/null; then
        version=$(rustc --version | cut -d' ' -f2)
        root=${XDG_CACHE_HOME:-$HOME/.cache}/ressort/rust-src-$version
        if [ ! -d "$root/lib/rustlib/src" ]; then
            have micromamba || fail "rustup can fetch neither the targets nor rust-src; install micromamba, which can"
            loudly micromamba create -q -y -p "$root" -c conda-forge "rust-src=$version" >&2
        fi
    fi
    export RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$root/lib/rustlib/src/rust/library
}

# cargo_for TARGET CRATES ARGS…
cargo_for() {
    (need_target "$1" "$2" && loudly cargo "${@:3}" --locked --target "$1")
}

# The games that `cross` compares.
games=(demoman depot dusty roam soldier warren)
headless=(build -p ressort-cli --no-default-features --features ressort-cli/toolchain)

# emulated CPU: builds the programs for aarch64 or powerpc. They have no window, so they stay apart.
emulated() {
    local level=1
    [ "${2:-}" != quick ] || games=(demoman) level=0
    need_linker
    { have "qemu-${1/powerpc/ppc}" && links "$1-linux-gnu-gcc"; } ||
        install "qemu, or a linker for $1," "qemu-user gcc-$1-linux-gnu libc6-dev-${1/aarch64/arm64}-cross" "" "" ""
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    export CARGO_TARGET_POWERPC_UNKNOWN_LINUX_GNU_LINKER=powerpc-linux-gnu-gcc
    cargo_for "$1-unknown-linux-gnu" std "${headless[@]}" "${games[@]/#/--package=}" --profile emulated --target-dir "$target_dir/cross" \
        --config "profile.emulated.package.ressort-core.opt-level=$level"
}

cross() {
    [ "${2:-}" != quick ] || games=(demoman)
    local built=$target_dir/cross seen=$target_dir/cross/seen golden=(tests/golden/*.rr)
    rm -rf "$seen" && mkdir -p "$seen"

    # agrees FILE: it is what the debug build made.
    agrees() { cmp "$seen/debug.${1#*.}" "$seen/$1" || fail "$1 differs from the debug build's"; }
    # runs NAME FOLDER [EMULATOR…]: the programs in that folder give the same results.
    runs() {
        local name=$1 folder=$2 game straight
        shift 2
        "$@" "$folder/demoman" verify "${golden[@]}" | tee "$seen/$name.json"
        {
            "$@" "$folder/ressort" sprite verify tests/golden/*.anm
            "$@" "$folder/ressort" sprite shade docs/sample/assets/gunman.sil
            "$@" "$folder/ressort" scene import tests/maps/cave.tmx
            "$@" "$folder/ressort" sound ear ressort-sdl/games/warren/assets/sounds/save.sfx
            "$@" "$folder/demoman" verify tests/compat/2/demoman.rrz
            if [ ${#games[@]} -gt 1 ]; then
                "$@" "$folder/demoman" shot "$seen/shot.png" --at 300
                cksum <"$seen/shot.png"
                "$@" "$folder/ressort" sprite import "$seen/shot.png" --name shot --colors 16
                "$@" "$folder/ressort-evolve" walk tests/golden/figure/gunman.spr --gens 3 --pop 8
                "$@" "$folder/demoman" solve --scene tests/levels/first.rml
                "$@" "$folder/ressort" sound ear ressort-sdl/games/*/assets/sounds/s*.sfx
                "$@" "$folder/depot" verify tests/compat/2/depot.rr
                "$@" "$folder/depot" prove --scene 4
                "$@" "$folder/dusty" verify tests/golden/dusty/*.rr
                "$@" "$folder/roam" verify tests/golden/roam/*.rr tests/compat/2/roam-*.rr
                "$@" "$folder/roam" shot "$seen/roam.png" --at 100
                cksum <"$seen/roam.png"
                "$@" "$folder/warren" verify tests/compat/2/warren.rr
                "$@" "$folder/soldier" verify tests/golden/soldier/*.rr
                "$@" "$folder/soldier" audio tests/golden/soldier/*.rr --to 300 --out "$seen/run.wav"
                cksum <"$seen/run.wav"
                "$@" "$folder/soldier" shot "$seen/live.png" --live --at 235
                cksum <"$seen/live.png"
            fi
            for game in "${games[@]}"; do
                rm -f "$seen/run.save"
                "$@" "$folder/$game" sim --input random --frames 90 --save "$seen/run.save"
                cksum <"$seen/run.save"
                straight=$("$@" "$folder/$game" sim --input random --frames 150 | grep -o '"checksum":"[^"]*"')
                "$@" "$folder/$game" sim --input random --frames 60 --load "$seen/run.save" | grep -F "$straight" ||
                    fail "$game goes another way from a save on $name"
            done
        } >"$seen/$name.txt"
        for extension in json txt; do agrees "$name.$extension"; done
        say "$name: the replays and the recipes verified, with the same checksums, saves and outputs"
    }

    # The tests' own programs are the measure. They check for overflow, which no build below does.
    need_programs
    runs debug "$target_dir/debug"
    for cpu in ${1:-powerpc aarch64}; do
        emulated "$cpu" "${2:-}"
        runs "$cpu" "$built/$cpu-unknown-linux-gnu/emulated" "qemu-${cpu/powerpc/ppc}" -L "/usr/$cpu-linux-gnu"
    done
    [ $# = 0 ] || return 0

    export CARGO_TARGET_DIR=$built
    have node || install Node.js nodejs nodejs nodejs node
    loudly cargo "${headless[@]}" "${games[@]/#/--package=}" --locked --release
    runs release "$built/release"
    cargo_for wasm32-unknown-unknown std,panic_abort build -p ressort-wasm-check --profile wasm
    node tests/wasm/verify.mjs "$built/wasm32-unknown-unknown/wasm/ressort_wasm_check.wasm" "${golden[@]}" |
        tee "$seen/wasm32.json"
    agrees wasm32.json
    for library in ressort-core ressort-formats; do
        cargo_for thumbv7em-none-eabihf core,alloc check -p "$library" --features audio,studio
    done
    say "core and formats build for bare metal"
}

embed() {
    need_sdl
    need_desktop
    { links cc -lGL && [ -n "$(find /usr/lib* -maxdepth 3 -name swrast_dri.so)" ]; } ||
        install "OpenGL in software" "libgl-dev libgl1-mesa-dri libxi6 libxkbcommon0" "mesa-libGL-devel mesa-dri-drivers" mesa ""
    loudly cargo test --workspace --locked --test suite outside:: -- --ignored
}

templates() {
    need_sdl
    need_desktop
    loudly cargo test --workspace --locked --test suite templates::built_ -- --ignored --nocapture --test-threads 1
}

package() {
    need_sdl
    loudly cargo package --workspace --locked --exclude ressort-tests --exclude ressort-suite --exclude ressort-promises --exclude ressort-wasm-check
    local work install=(cargo install --locked --git "file://$PWD" --target-dir "$(realpath "$target_dir")/install")
    work=$(mktemp -d)
    for crate in demoman ressort-cli roam; do loudly "${install[@]}" --root "$work/all" $crate; done
    loudly "${install[@]}" --root "$work/headless" --no-default-features demoman
    ! grep -q libSDL2 "$work/headless/bin/demoman" || fail "the headless demoman links SDL2"
    (
        mkdir "$work/empty" && cd "$work/empty"
        loudly ../all/bin/demoman sim --record run.rr
        loudly ../headless/bin/demoman verify run.rr
        loudly ../all/bin/roam shot roam.png
        loudly ../all/bin/ressort sprite import roam.png --spr roam.spr
    )
    rm -rf "$work"
}

interop() {
    need_linker
    need_chromium
    local work=$target_dir/interop
    mkdir -p "$work" && cp tests/interop/* "$work"
    loudly npm install --silent --no-audit --no-fund --prefix "$work"
    loudly cargo run --locked -q -p ressort-cli --bin ressort -- sprite anim gunman --project docs/sample \
        --kind walk,recoil,death --out-png "$work/hero.png" --out-json "$work/hero.json" --out-spr "$work/hero.spr" >/dev/null
    loudly node "$work/phaser.mjs" "$CHROMIUM" "$work"
}

need_chromium() {
    have node npm || install Node.js "nodejs npm" "nodejs npm" "nodejs npm" node
    have chromium || have chromium-browser || install Chromium chromium chromium chromium ""
    export CHROMIUM
    CHROMIUM=$(command -v chromium || command -v chromium-browser)
}

# The tests' own programs, as the commands below use them.
need_programs() {
    need_sdl
    loudly cargo build --workspace --bins --examples --locked
    ressort=$target_dir/debug/ressort
}

# need_target TARGET CRATES: rustup's standard library for it, or else has cargo build CRATES of that.
need_target() {
    [ -d "$(rustc --print target-libdir --target "$1")" ] || rustup target add "$1" 2>/dev/null || {
        need_std_source
        export CARGO_UNSTABLE_BUILD_STD=$2
    }
}

# page FOLDER [FLAGS]
page() {
    (need_target wasm32-unknown-unknown std,panic_abort && loudly "$ressort" web "$@")
}

web() {
    [ -f "ressort-sdl/games/${1:-}/Cargo.toml" ] || fail "name one of the games: ${games[*]}"
    need_programs
    page "ressort-sdl/games/$1"
}

browsers() {
    need_chromium
    need_programs
    local work=$target_dir/browsers tests=(quick.mjs)
    mkdir -p "$work" && cp tests/web/* "$work"
    loudly npm install --silent --no-audit --no-fund --prefix "$work"
    if [ "${1:-}" = quick ]; then
        page ressort-sdl/games/depot --debug --out "$work/depot.html"
    else
        have firefox-esr || have firefox || install Firefox firefox-esr firefox firefox ""
        for game in "${games[@]}"; do page "ressort-sdl/games/$game" --out "$work/$game.html"; done
        rm -rf "$work/fuse" && loudly "$ressort" new "$work/fuse"
        sed -i.old '/fn step(/a\
        assert!(!inputs[0].buttons.has(kit::DOWN), "the fuse is lit");' "$work/fuse/src/rules.rs"
        CARGO_TARGET_DIR=$(realpath "$target_dir") page "$work/fuse" --out "$work/fuse.html"
        tests+=(games.mjs page.mjs)
    fi
    FIREFOX=$(command -v firefox-esr || command -v firefox || true) PAGES=$work PROGRAMS=$target_dir/debug REPOSITORY=$PWD \
        loudly node --test --test-concurrency 1 --test-reporter spec "${tests[@]/#/$work/}"
}

windows() {
    have x86_64-w64-mingw32-gcc x86_64-w64-mingw32-g++ wine cmake make ||
        install "MinGW, Wine or CMake" "gcc-mingw-w64-x86-64 g++-mingw-w64-x86-64 wine wine64 cmake make" "" "" ""
    need_desktop
    need_programs
    (
        need_target x86_64-pc-windows-gnu std
        export CMAKE_POLICY_VERSION_MINIMUM=3.5
        loudly cargo build --workspace --bins --locked --features ressort-sdl/bundled --target x86_64-pc-windows-gnu --profile emulated --target-dir "$target_dir/cross"
        loudly "$ressort" ship ressort-sdl/games/warren --for windows
    )
    local home
    home=$(realpath "$target_dir")/wine
    mkdir -p "$home"
    loudly x86_64-w64-mingw32-gcc -shared -o "$home/bcryptprimitives.dll" tests/wine/bcryptprimitives.c -ladvapi32
    WINEPREFIX=$home WINEPATH=$home WINEDEBUG=-all loudly cargo test --workspace --locked --test suite under_wine:: -- --ignored --test-threads 1
}

# The first inputs of each target: our own files, and some that are made from them.
seed_fuzzers() {
    local corpus=fuzz/corpus package=ressort-sdl/games/roam/package target file
    for target in $(cargo fuzz list); do
        mkdir -p "$corpus/$target"
        git ls-files "*.$target" | while read -r file; do cp "$file" "$corpus/$target/${file//\//-}"; done
    done
    printf 'sound blip\nlayer saw decay=0.02\n' >$corpus/blip.sfx
    loudly cargo run --locked -q -p ressort-cli --bin ressort -- sound render $corpus/blip.sfx --out $corpus/wav/blip.wav
    { cat $package/maps.ini; printf '\f'; cat $package/actors.ini; } >$corpus/package/own
    cp tests/golden/*.rr $corpus/rrz/
    cp tests/maps/*.tmj $corpus/tmx/
    printf '20:- 6:RJ~50,-20@3,4/L' >$corpus/keys/runs
    printf 'Ground:3==' >$corpus/keys/rule
    for file in "$corpus"/rml/*.rml; do
        { cat "$file"; printf '\fany bytes after the form feed are input'; } >"$corpus/run/${file##*/}"
    done
}

fuzz() {
    need_cxx
    have cargo-fuzz || loudly cargo install cargo-fuzz --locked
    seed_fuzzers
    for target in ${2:-$(cargo fuzz list)}; do
        loudly cargo fuzz run -s none "$target" -- -max_total_time="${1:-30}" -max_len="$([ "$target" = save ] && echo 16384 || echo 4096)" -timeout=20 -rss_limit_mb=512
    done
}

maps() {
    need_sdl
    have tmxrasterizer || install Tiled tiled tiled tiled ""
    RESSORT_CORPUS=${RESSORT_CORPUS:-$PWD/../shared/data} loudly cargo test --workspace --locked --test suite against_tiled:: -- --ignored --nocapture
}

audit() {
    need_sdl
    have parallel || install "GNU parallel" parallel parallel parallel parallel
    RESSORT_CORPUS=${RESSORT_CORPUS:-$PWD/../shared/data} loudly cargo test --workspace --locked --test suite at_length_ -- --ignored --nocapture --test-threads 1
}

case ${1:-} in
    run | audit | maps | compat | cross | embed | templates | web | browsers | windows | emulated | features | package | interop | lint | fuzz) "$@" ;;
    test) run_tests ;;
    bench) need_sdl && loudly cargo run -q --release --locked --manifest-path tests/peers/Cargo.toml --target-dir "$target_dir/peers" -- "${@:2}" ;;
    limits) need_sdl && loudly cargo test --workspace --locked --test suite at_the_limits -- --ignored ;;
    soak) RESSORT_CORPUS=${RESSORT_CORPUS:-$PWD/../shared/data} loudly cargo test --release --locked -p ressort-suite soak_ -- --ignored --nocapture ;;
    -h | --help | help) usage ;;
    *) usage >&2; exit 2 ;;
esac
