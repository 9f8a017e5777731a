version: v2
clean: true
inputs:
  - directory: ../protocol/proto
plugins:
  - local: protoc-gen-es
    out: src/sdk/gen
    opt: target=ts
