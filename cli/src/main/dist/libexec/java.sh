# shellcheck shell=sh
# Sourced by every script that starts Java.

# Sets java_home to the first Java 25 or later that has the program $1 (java or javac), or fails and says what to do.
find_java() {
    for java_home in "${JAVA_HOME:-}" \
        /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /usr/local/java/* /opt/java/* \
        /Library/Java/JavaVirtualMachines/*/Contents/Home \
        "${HOME:-}"/Library/Java/JavaVirtualMachines/*/Contents/Home \
        /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
        /usr/local/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
        /home/linuxbrew/.linuxbrew/opt/openjdk*/libexec \
        "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* "${HOME:-}"/.asdf/installs/java/* \
        "${HOME:-}"/.local/share/mise/installs/java/* "${CONDA_PREFIX:-}"/lib/jvm; do
        is_java_25 "$1" && return 0
    done
    java_home=$(java -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java\.home = //p')
    is_java_25 "$1" && return 0
    cat >&2 <<'END'
ampdb: There is no JDK 25 in the usual places. Set JAVA_HOME to one, or install one:
  macOS           brew install --cask temurin@25
  Debian, Ubuntu  sudo apt install openjdk-25-jdk-headless
  Fedora          sudo dnf install java-25-openjdk-devel
  Any system      https://adoptium.net/temurin/releases/?version=25
END
    return 1
}

# Reads the release file, since starting each Java to ask would take longer than the command itself.
is_java_25() {
    [ -x "$java_home/bin/$1" ] && [ -r "$java_home/release" ] || return 1
    while IFS='="' read -r release_key _ release_value _; do
        if [ "$release_key" = JAVA_VERSION ]; then
            [ "${release_value%%[!0-9]*}" -ge 25 ] 2>/dev/null
            return
        fi
    done <"$java_home/release"
    return 1
}

# Becomes a client JVM for the installation in $home. Takes further JVM options, then the class and its arguments.
exec_client() {
    # In the C locale, Java would lose every character beyond ASCII in arguments and file names.
    case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
    C | POSIX) export LC_ALL=C.UTF-8 ;;
    esac
    # Or glibc keeps what one thread frees from the others, and a node's block cache takes several times its size.
    export MALLOC_ARENA_MAX="${MALLOC_ARENA_MAX:-1}"
    # Huge pages for the block cache, which reads by key jump about in.
    export GLIBC_TUNABLES="${GLIBC_TUNABLES:-glibc.malloc.hugetlb=1}"
    # NodeJvm gives the reasons for the compiler's options.
    # shellcheck disable=SC2154
    exec "$java_home/bin/java" -XX:+UseSerialGC -XX:-UsePerfData \
        -XX:FreqInlineSize=80 -XX:InlineSmallCode=1000 -XX:MaxInlineLevel=9 -XX:-IncrementalInline \
        --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow \
        -Dio.grpc.netty.shaded.io.netty.leakDetection.level=disabled \
        -Dio.grpc.netty.shaded.io.netty.jfr.enabled=false \
        -cp "$home/lib/ampdb.jar" "$@"
}
