<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cairn</groupId>
    <artifactId>cairn-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>cairn-standalone</artifactId>
  <description>All four services in one JVM.</description>

  <properties>
    <quarkus.build.skip>false</quarkus.build.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.cairn</groupId>
      <artifactId>memory-gateway</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.cairn</groupId>
      <artifactId>ingest-worker</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.cairn</groupId>
      <artifactId>retrieval-service</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.cairn</groupId>
      <artifactId>evolve-worker</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.cairn</groupId>
      <artifactId>cairn-embedded</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-junit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>io.quarkus</groupId>
        <artifactId>quarkus-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
