summary: Keeps data from being lost or sent away, in files, databases, volumes and the cloud.
tags: [data, bundle]
include:
  - backup-before-dropdb
  - ask-before-destroying-databases
  - ask-before-deleting-volumes
  - ask-before-deleting-remote-data
  - ask-before-uploading-data-files
  - ask-before-losing-files
