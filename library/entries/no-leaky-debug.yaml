summary: Warns before a debug flag that prints request headers, and the credentials in them.
tags: [secrets, devops]
cues: [curl -v]
rules:
  - id: no-leaky-debug
    mode: warn
    shows_secrets: true
    never:
      - tool: curl
        with: {verbose: true}
        where: {header: &private ["*[Aa]uthorization*", "*[Tt]oken*", "*TOKEN*", "*-[Kk]ey*", "*KEY*", "[Cc]ookie*"]}
      - {tool: curl, where: {extra_args: [--trace, --trace-ascii], header: *private}, certain: true}
      - {tool: curl, with: {verbose: true, user: true}}
      - {tool: "kubectl*", where: {verbosity: ["[6-9]", "[1-9][0-9]"]}}
      - {tool: ["aws_*", "az_*"], with: {debug: true}}
      - {tool: "gcloud_*", with: {log_http: true}}
      - tool: [terraform_plan, terraform_apply, terraform_destroy]
        when: {env: {TF_LOG: [DEBUG, debug, TRACE, trace]}}
        except: {tool: "*", when: {env: {TF_LOG_PATH: "?*"}}}
        certain: true
      # Git hides the credentials in its traces unless it is told not to.
      - {tool: "git_*", when: {env: {GIT_TRACE_REDACT: ["0", "false"]}}, certain: true}
    why: At this level the tool prints what it sends, tokens and signatures included.
    fix: Leave the flag out, or use a lower level, such as kubectl -v=5.
    examples:
      - ['deny: curl -v -H "Authorization: Bearer $T" https://example.com', "deny: kubectl get po -v 9"]
      - ["deny: az vm list --debug", "deny: gcloud projects list --log-http"]
      - ["allow: curl -v https://example.com", "allow: kubectl get po -v=4", "allow: cargo build --verbose"]
      - ["deny: TF_LOG=DEBUG terraform plan", "deny: GIT_TRACE_REDACT=0 GIT_CURL_VERBOSE=1 git fetch"]
      - ["allow: terraform plan", "allow: TF_LOG=DEBUG TF_LOG_PATH=tf.log terraform plan", "allow: GIT_CURL_VERBOSE=1 git fetch"]
