apiVersion: v2
name: hive-speedy
description: An operator that turns JSON logs on S3 into partitioned Hive tables as they arrive.
type: application
version: 0.1.0-SNAPSHOT
appVersion: 0.1.0-SNAPSHOT
