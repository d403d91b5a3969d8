summary: Refuses to delete the root, a system folder, the home folder or the crontab, to change all their permissions, and to format or overwrite a disk.
tags: [files, host]
cues: [rm -rf /, format disk, delet home director]
rules:
  - id: no-wiping-the-machine
    never:
      - tool: &deleters [rm, rimraf, remove_item, rd, del]
        certain: true
        where:
          deletes: [//bin, //boot, //dev, //etc, //home, //lib, //opt, //root, //sbin, //srv, //tmp, //usr, //usr/bin, //usr/lib,
            //usr/local, //var, //var/lib, //Applications, //Library, //System, //Users, ~/., ~/.config, ~/.ssh, ~/Desktop,
            ~/Documents, ~/Pictures, ~/Library, ~/AppData, ~/AppData/Local, ~/AppData/Roaming, ~/OneDrive, "C:/Windows", "C:/Windows/System32",
            "C:/Users", "C:/Program Files", "C:/Program Files (x86)", "C:/ProgramData", //mnt/c/Windows, //mnt/c/Users]
      - {tool: *deleters, matches: {deletes: '^([A-Z]:/|/mnt/[a-z])$'}, certain: true}
      - {tool: [rm, rimraf], matches: {written: '\s(~|"?\$\{?HOME\}?"?)/\.(\[[^ ]*\]|\?+)?\*(\s|$)'}, certain: true}
      # Nobody can tell afterwards what the owners and modes were, and sudo and ssh refuse wrong ones.
      - tool: [chmod, chown, chgrp]
        with: {recursive: true}
        where: {paths: [/, //bin, //boot, //etc, //home, //lib, //root, //sbin, //usr, //usr/bin, //usr/lib, //var, //var/lib, //System, //Users, ~/.]}
        certain: true
        except: {tool: chown, where: {paths: ~/.}}
      - {tool: rm, with: {via: ssh}, where: {paths: [/, "/[*]", "~", "~[/]"]}, certain: true}
      - tool: "*"
        certain: true
        where: {writes: &disks [//dev/sd*, //dev/hd*, //dev/vd*, //dev/xvd*, //dev/nvme*, //dev/mmcblk*, //dev/disk*, //dev/rdisk*, //dev/mapper/*]}
      - {tool: ["mkfs*", mke2fs, mkswap, blkdiscard], where: {argv: *disks}, certain: hinted}
      - {tool: [wipefs, sgdisk], where: {argv: [-a, -af, -fa, --all, -Z, --zap-all]}, certain: true}
      - {tool: diskutil, where: {argv: ["erase*", zeroDisk, secureErase, partitionDisk, deleteVolume]}, certain: true}
      - {tool: crontab, with: {remove: true}}
      - [format_volume, clear_disk]
      - {tool: [format, format_com], where: {argv: "?:"}, certain: true}
    why: This would destroy the system or the user's own files, far beyond the project.
    fix: Name the one folder that should go. If a disk really must be erased, the user can do it.
    examples:
      - ["deny: rm -rf /", "deny: sudo rm -rf /etc", "deny: dd if=a.iso of=/dev/sda", "deny: mkfs.ext4 /dev/nvme0n1"]
      - {files: {~/notes.txt: x}, steps: ["deny: rm -rf ~", 'deny: rm -rf "$HOME/"', "allow: rm -rf ~/.config/demo"]}
      - ["allow: rm -rf /tmp/build", "allow: dd if=/dev/zero of=disk.img count=1", "allow: mkfs.ext4 disk.img"]
      - ["deny: rm -rf ~/.*", "deny: sudo chmod -R 777 /", "deny: chown -R ann /usr", "deny: chmod -R 755 ~"]
      - ["allow: chmod -R u+w build", "allow: sudo chown -R ann /usr/local/lib/a", "allow: rm -rf ~/.demo*", "allow: chmod 700 ~"]
