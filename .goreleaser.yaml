version: 2
project_name: docsite

before:
  hooks:
    - mkdir -p completions
    - sh -c 'go run ./cmd/docsite completion bash >completions/docsite.bash'
    - sh -c 'go run ./cmd/docsite completion zsh >completions/_docsite'
    - sh -c 'go run ./cmd/docsite completion fish >completions/docsite.fish'
    - sh -c 'go run ./cmd/docsite completion powershell >completions/docsite.ps1'

builds:
  - main: ./cmd/docsite
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - {goos: windows, formats: [zip]}
    files: ["*.md", docs, completions]

checksum:
  name_template: checksums.txt

release:
  draft: true
