# Packs what has been built, in the checkout's layout but with no sources. Sourced by `cairn release`.
# shellcheck shell=sh disable=SC2154

# The first argument is the folder for the archive, and the others are modules. Prints the archive's path.
pack() {
  folder=$(mkdir -p -- "$1" && CDPATH='' cd -P -- "$1" && pwd)
  shift
  name=cairn-$(sed -n 's:^  <version>\(.*\)</version>:\1:p' "$root/pom.xml")
  files="$name/cairn $name/deploy/jdk.sh $name/LICENSE $name/README.md $name/CHANGELOG.md $name/docs"
  for module in "$@"; do
    built=$(product "$module")
    [ -e "$root/$built" ] || fail "$root/$built has not been built. Run this without CAIRN_NO_BUILD."
    files="$files $name/${built%/quarkus-run.jar}"
  done
  # The link gives the archive its top folder without copying anything.
  stage=$(mktemp -d)
  trap 'rm -f "$stage/$name" "$folder/$name.part"; rmdir "$stage"' EXIT
  ln -s "$root" "$stage/$name"
  # shellcheck disable=SC2086
  tar -chzf "$folder/$name.part" -C "$stage" $files
  mv "$folder/$name.part" "$folder/$name.tar.gz"
  echo "$folder/$name.tar.gz"
}
