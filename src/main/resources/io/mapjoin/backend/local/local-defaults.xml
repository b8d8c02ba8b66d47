<?xml version="1.0" encoding="UTF-8"?>
<!-- The only defaults of a local run; see LocalDefaults. What is not here has the default in Hadoop's code. -->
<configuration>
  <property><name>fs.file.impl</name><value>io.mapjoin.backend.local.NioFileSystem$Local</value></property>
  <property><name>fs.AbstractFileSystem.file.impl</name><value>io.mapjoin.backend.local.NioFileSystem$Context</value></property>
  <!-- The JVM's cache may hold Hadoop's own local file system, from work with a cluster. -->
  <property><name>fs.file.impl.disable.cache</name><value>true</value></property>
  <property><name>io.file.buffer.size</name><value>65536</value></property>

  <!-- Each run sets hadoop.tmp.dir to its private directory. -->
  <property><name>mapreduce.cluster.local.dir</name><value>${hadoop.tmp.dir}/local</value></property>
  <property><name>mapreduce.jobtracker.staging.root.dir</name><value>${hadoop.tmp.dir}/staging</value></property>

  <property><name>mapreduce.job.process-tree.class</name><value>io.mapjoin.backend.local.NoOpProcessTree</value></property>
  <!-- In milliseconds: how often the counters, and so the progress, move. -->
  <property><name>mapreduce.task.progress-report.interval</name><value>100</value></property>
  <!-- Merges a sort's spills in one pass. -->
  <property><name>mapreduce.task.io.sort.factor</name><value>200</value></property>
</configuration>
