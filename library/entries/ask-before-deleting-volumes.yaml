summary: Asks before a volume, a storage pool or a virtual machine's disk is removed.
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
      - certain: true
        command: ["{zpool,zfs} destroy", "zpool labelclear", "zfs rollback -r", "{lvremove,vgremove,pvremove}", "btrfs subvolume delete",
          "mdadm --zero-superblock", "cryptsetup {luksFormat,erase,luksErase}", "ceph osd pool {delete,rm}", "rbd {rm,remove}",
          "virsh {vol-delete,vol-wipe,pool-delete}", "virsh undefine --remove-all-storage", "{qm,pct} destroy", "vagrant destroy",
          "{colima,limactl} delete", "podman machine {rm,reset}", "orb {delete,reset}", "wsl --unregister",
          "diskutil apfs {deleteVolume,deleteContainer}", "tmutil {delete,deletelocalsnapshots}", "ddev delete --omit-snapshot",
          "lando destroy"]
    why: A volume often holds the only copy of a local database.
    fix: Remove the containers and keep their volumes, as `docker compose down` does without -v.
    examples:
      - ["ask: docker compose down -v", "ask: docker volume prune -f", "ask: docker system prune -a --volumes"]
      - ["ask: podman volume rm pgdata", "ask: docker-compose down --volumes", "ask: podman-compose down -v"]
      - ["allow: docker compose down", "allow: docker rm -f web", "allow: docker image prune", "allow: docker volume ls"]
      - ["ask: sudo zpool destroy tank", "ask: zfs destroy -r tank/data", "ask: lvremove vg/data", "ask: colima delete"]
      - ["allow: zpool status", "allow: zfs snapshot tank@a", "allow: colima stop", "allow: virsh undefine web"]
