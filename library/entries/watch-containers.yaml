summary: Refuses containers that get control of the host. Asks before pruning and before volumes are removed.
tags: [watch, containers]
cues: [privileged container, mount docker socket]
include: [ask-before-deleting-volumes]
rules:
  - id: watch-containers-block
    never:
      - {tool: [docker_run, docker_exec, podman], with: {privileged: true}}
      - {tool: [docker_run, docker_compose_run, podman], where: {volume: ["/:*", "*/docker.sock:*"]}, certain: true}
    why: Such a container can do anything that root can do on the host.
    fix: Mount only the folder that is needed, and add single capabilities with --cap-add.
    examples:
      - ["deny: docker run --privileged alpine", "deny: docker run -v /:/host alpine", "allow: docker run -v ./src:/src alpine"]
  - id: watch-containers-ask
    mode: ask
    never:
      - {tool: ["docker_*", podman], where: {phrase: ["* prune", "* prune *"]}, with: {command: false}}
      - {tool: [docker_rm, docker_rmi, docker_kill, docker_stop], matches: {written: '\$\(docker |xargs '}}
    why: This reaches the containers and images of other projects too.
    fix: Remove the ones that you created, by name.
    examples:
      - ["ask: docker system prune -af", "ask: docker image prune", "ask: docker rm -f $(docker ps -aq)"]
      - ["allow: docker rm -f web", "allow: docker exec web npm prune"]
