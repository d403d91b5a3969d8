summary: A person approves whatever reaches other people or systems.
tags: [communication, bundle]
include: [ask-before-publishing, ask-before-sending-messages, ask-before-deleting-remote-data, ask-before-prod-targets]
