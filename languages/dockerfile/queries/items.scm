; The grammar has no node for a stage, so its extent is given as a run of nodes. `table` gives an
; index to what can repeat: `RUN[1]`.
(source_file
  [(from_instruction as: (_) @name) (from_instruction (image_spec name: (_) @name) !as)]
    @declarator.shared @head_end
  .
  [
    (comment)
    (ERROR) @declarator.shared
    (run_instruction) @declarator.shared
    (cmd_instruction) @declarator.shared
    (label_instruction) @declarator.shared
    (expose_instruction) @declarator.shared
    (env_instruction) @declarator.shared
    (add_instruction) @declarator.shared
    (copy_instruction) @declarator.shared
    (entrypoint_instruction) @declarator.shared
    (volume_instruction) @declarator.shared
    (user_instruction) @declarator.shared
    (workdir_instruction) @declarator.shared
    (arg_instruction) @declarator.shared
    (onbuild_instruction) @declarator.shared
    (stopsignal_instruction) @declarator.shared
    (healthcheck_instruction) @declarator.shared
    (shell_instruction) @declarator.shared
    (maintainer_instruction) @declarator.shared
  ]*) @item.stage @item.table

; An instruction that sets one name is called by it too.
([
  (arg_instruction "ARG" @name (arg_pair name: (_) @name default: (_)? @body))
  (env_instruction "ENV" @name (env_pair name: (_) @name value: (_)? @body))
  (label_instruction "LABEL" @name (label_pair key: (_) @name value: (_) @body))
] @item.instruction @item.variable @item.table
  (#match? @item.instruction "^[A-Za-z]+[ \t]+[A-Za-z0-9_.-]+(=(\"[^\"\n]*\"|'[^'\n]*'|[^ \t\n\"'])*|[ \t]+[^=\n]*)?[ \t\r]*$"))
([
  (arg_instruction "ARG" @name @head_end)
  (env_instruction "ENV" @name @head_end)
  (label_instruction "LABEL" @name @head_end)
] @item.instruction @item.table
  (#not-match? @item.instruction "^[A-Za-z]+[ \t]+[A-Za-z0-9_.-]+(=(\"[^\"\n]*\"|'[^'\n]*'|[^ \t\n\"'])*|[ \t]+[^=\n]*)?[ \t\r]*$"))

(source_file [
  (run_instruction "RUN" @name @head_end)
  (cmd_instruction "CMD" @name @head_end)
  (expose_instruction "EXPOSE" @name @head_end)
  (add_instruction "ADD" @name @head_end)
  (copy_instruction "COPY" @name @head_end)
  (entrypoint_instruction "ENTRYPOINT" @name @head_end)
  (volume_instruction "VOLUME" @name @head_end)
  (user_instruction "USER" @name @head_end)
  (workdir_instruction "WORKDIR" @name @head_end)
  (onbuild_instruction "ONBUILD" @name @head_end)
  (stopsignal_instruction "STOPSIGNAL" @name @head_end)
  (healthcheck_instruction "HEALTHCHECK" @name @head_end)
  (shell_instruction "SHELL" @name @head_end)
  (maintainer_instruction "MAINTAINER" @name @head_end)
] @item.instruction @item.table)

(comment) @decoration
