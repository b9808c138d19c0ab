# shellcheck shell=sh
# What both the build and the program need from the system: a Java 25 and a UTF-8 locale.

# The JVM decodes arguments and file names by the locale, and falls back to ASCII if the named one is not installed.
use_utf8() {
  if [ -d /usr/lib/locale/C.utf8 ] || [ -d /usr/lib/locale/C.UTF-8 ]; then
    export LC_ALL=C.UTF-8
  elif [ ! -d /System/Library ]; then # macOS always uses UTF-8 for them.
    case ${LC_ALL:-${LC_CTYPE:-${LANG-}}} in
      *[Uu][Tt][Ff]-8* | *[Uu][Tt][Ff]8*) ;;
      *) export LC_ALL=C.UTF-8 ;;
    esac
  fi
}

# usable_jdk FOLDER TOOL: sets $jdk and $jdk_version, and succeeds for Java 25 or newer with that tool.
usable_jdk() {
  jdk=$1
  [ -d "$jdk/Contents/Home" ] && jdk=$jdk/Contents/Home
  [ -n "$jdk" ] && [ -x "$jdk/bin/$2" ] && [ -r "$jdk/release" ] || return 1
  while IFS='=' read -r release_key release_value || [ -n "$release_key" ]; do
    if [ "$release_key" = JAVA_VERSION ]; then
      jdk_version=${release_value#\"}
      jdk_version=${jdk_version%%[!0-9]*}
      [ "${jdk_version:-0}" -ge 25 ]
      return
    fi
  done <"$jdk/release"
  return 1
}

# find_jdk TOOL: sets $jdk from JAVA_HOME, the PATH or the folders where JDKs are usually installed.
find_jdk() {
  usable_jdk "${JAVA_HOME-}" "$1" && return

  if on_path=$(command -v "$1") && on_path=$(readlink -f "$on_path" 2>/dev/null); then
    usable_jdk "${on_path%/bin/*}" "$1" && return
  fi

  system_folders=/usr/lib/jvm:/usr/lib64/jvm:/usr/java:/opt/java:/opt:/Library/Java/JavaVirtualMachines
  folders=${HOME-}/.jdks:${HOME-}/.sdkman/candidates/java:${HOME-}/.asdf/installs/java
  folders=$folders:${HOME-}/.local/share/mise/installs/java:${HOME-}/Library/Java/JavaVirtualMachines
  folders=$folders:${LOCI_JDK_FOLDERS:-$system_folders:/opt/homebrew/opt:/usr/local/opt}:
  while [ -n "$folders" ]; do
    for candidate in "${folders%%:*}"/* "${folders%%:*}"/*/libexec/openjdk.jdk; do
      usable_jdk "$candidate" "$1" && return
    done
    folders=${folders#*:}
  done
  return 1
}
