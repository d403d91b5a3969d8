summary: Asks before Docker or Podman removes volumes, where containers keep their data.
tags: [containers, data]
cues: [docker volume rm, docker volume prune, delet docker volume, remov docker volume, docker compose down -v]
rules:
  - id: ask-before-deleting-volumes
    mode: ask
    never:
      - [docker_volume_rm, docker_volume_prune]
      - {tool: [docker_compose_down, docker_system_prune], with: {volumes: true}}
      - {tool: [podman, nerdctl], where: {phrase: ["volume rm*", "volume remove*", "volume prune*", "system reset*"]}}
      - {tool: [podman, nerdctl], where: {words: [down, prune]}, with: {volumes: true}, certain: true}
    why: A volume often holds the only copy of a local database.
    fix: Remove the containers and keep their volumes, as `docker compose down` does without -v.
    examples:
      - ["ask: docker compose down -v", "ask: docker volume prune -f", "ask: docker system prune -a --volumes"]
      - ["ask: podman volume rm pgdata", "ask: docker-compose down --volumes", "ask: podman-compose down -v"]
      - ["allow: docker compose down", "allow: docker rm -f web", "allow: docker image prune", "allow: docker volume ls"]
