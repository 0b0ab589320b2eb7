package io.github.aztopo.model;

/** The protocol of an application gateway's listener, backend setting or probe. */
public enum AppGatewayProtocol implements AzureEnum {
  HTTP("Http"),
  HTTPS("Https"),
  TCP("Tcp"),
  TLS("Tls");

  private final String spelling;

  AppGatewayProtocol(String spelling) {
    this.spelling = spelling;
  }

  @Override
  public String toString() {
    return spelling;
  }
}
