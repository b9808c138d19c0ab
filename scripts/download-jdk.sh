# shellcheck shell=sh
# Offers the Temurin pinned in temurin.txt to someone who has no JDK 25. Sourced by ./build, in the checkout.

# Sets $jdk, or says what to do instead and fails.
offer_jdk() {
  echo "Loci needs a JDK 25 or newer, and found none." >&2
  if ! find_pin; then
    echo "There is no pinned download for this system. Install a JDK 25 and set JAVA_HOME to it." >&2
    return 1
  fi
  url=${LOCI_JDK_MIRROR:-https://github.com/adoptium/temurin25-binaries/releases/download}/$pin_path
  destination=${HOME:?is not set, so there is no place for a JDK}/.jdks/temurin-25-loci

  answer=${LOCI_DOWNLOAD_JDK-}
  if [ -z "$answer" ] && [ -t 0 ]; then
    printf 'Download %s into %s? [y/N] ' "$url" "$destination" >&2
    read -r answer
  fi
  case $answer in
    [Yy] | [Yy][Ee][Ss]) (download_jdk) >&2 && usable_jdk "$destination" javac ;;
    *)
      echo "Install one and set JAVA_HOME to it, or run again with LOCI_DOWNLOAD_JDK=yes to download $url" >&2
      return 1
      ;;
  esac
}

find_pin() {
  case $(uname -s) in
    Linux) system=linux ;;
    Darwin) system=mac ;;
    *) return 1 ;;
  esac
  case $(uname -m) in
    x86_64 | amd64) processor=x64 ;;
    aarch64 | arm64) processor=aarch64 ;;
    *) return 1 ;;
  esac
  while read -r pin_system pin_processor pin_sha256 pin_path; do
    [ "$pin_system $pin_processor" = "$system $processor" ] && return 0
  done <scripts/temurin.txt
  return 1
}

# Unpacks beside the destination under a hidden name, so that the search never finds half a JDK.
download_jdk() {
  mkdir -p "${destination%/*}" && scratch=$(mktemp -d "${destination%/*}/.download.XXXXXX") || exit 1
  trap 'rm -rf "$scratch"' EXIT
  trap 'exit 1' HUP INT TERM

  echo "Downloading $url"
  if command -v curl >/dev/null; then
    curl --fail --location --silent --show-error --output "$scratch/archive" "$url"
  else
    wget -q -O "$scratch/archive" "$url"
  fi || {
    echo "The download failed (it needs curl or wget). Nothing was installed."
    exit 1
  }

  actual=$({ sha256sum || shasum -a 256; } <"$scratch/archive" 2>/dev/null)
  if [ "${actual%% *}" != "$pin_sha256" ]; then
    echo "The download's SHA-256 is '${actual%% *}', not the pinned $pin_sha256. Nothing was installed."
    exit 1
  fi

  mkdir "$scratch/jdk" && tar -xzf "$scratch/archive" -C "$scratch/jdk" --strip-components=1 || exit 1
  usable_jdk "$destination" javac || { rm -rf "$destination" && mv "$scratch/jdk" "$destination"; }
}
