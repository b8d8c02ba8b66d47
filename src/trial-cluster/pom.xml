<?xml version="1.0" encoding="UTF-8"?>
<!-- Lays out Hadoop's servers like an Apache release. A build of its own keeps them off MapJoin's class path. -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.mapjoin</groupId>
  <artifactId>trial-cluster</artifactId>
  <version>1.0.0</version>
  <packaging>pom</packaging>

  <properties>
    <share>${hadoop.home}/share/hadoop</share>
  </properties>

  <dependencies>
    <dependency><groupId>org.apache.hadoop</groupId><artifactId>hadoop-minicluster</artifactId><version>${hadoop.version}</version></dependency>
    <dependency><groupId>org.apache.hadoop</groupId><artifactId>hadoop-client</artifactId><version>${hadoop.version}</version></dependency>
    <dependency><groupId>org.apache.hadoop</groupId><artifactId>hadoop-minikdc</artifactId><version>${hadoop.version}</version></dependency>
  </dependencies>

  <build>
    <directory>${hadoop.home}/build</directory>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId><version>3.8.1</version>
        <executions>
          <execution>
            <id>common</id><phase>package</phase><goals><goal>copy-dependencies</goal></goals>
            <configuration>
              <excludeArtifactIds>hadoop-mapreduce-client-app</excludeArtifactIds>
              <excludeClassifiers>tests</excludeClassifiers>
              <outputDirectory>${share}/common</outputDirectory>
            </configuration>
          </execution>
          <execution>
            <!-- As on a stock cluster, MRAppMaster is not on YARN's own class path. -->
            <id>mapreduce</id><phase>package</phase><goals><goal>copy-dependencies</goal></goals>
            <configuration>
              <includeArtifactIds>hadoop-mapreduce-client-app</includeArtifactIds>
              <outputDirectory>${share}/mapreduce</outputDirectory>
            </configuration>
          </execution>
          <execution>
            <id>web-pages</id><phase>package</phase><goals><goal>unpack-dependencies</goal></goals>
            <configuration>
              <includeArtifactIds>hadoop-hdfs</includeArtifactIds>
              <includes>webapps/**</includes>
              <outputDirectory>${hadoop.home}/launcher</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
