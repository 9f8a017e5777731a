//! A connection's HTTP phase, up to the moment it becomes a WebSocket.

use super::{admission::Pass, connection};
use crate::{http::refusal_response, lock, server::Services};
use axum::{
    Router,
    body::Body,
    http::{Request, StatusCode, header, uri::Authority},
    response::{IntoResponse, Response},
};
use futures_util::future::Either;
use hyper::{
    body::Incoming,
    server::conn::http1,
    service::{Service, service_fn},
    upgrade::OnUpgrade,
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use shaddock_protocol::Refusal;
use std::{
    convert::Infallible,
    future::ready,
    net::IpAddr,
    pin::pin,
    sync::{Arc, Mutex},
    time::Duration,
};
use tokio::{net::TcpStream, sync::OwnedSemaphorePermit, time::timeout};
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

/// After this long a connection finishes its request and closes; after twice as long, it just closes.
const HTTP_TIME: Duration = Duration::from_secs(60);
const MAX_HEADER_BYTES: usize = 32 * 1024;

struct Phase {
    pass: Pass,
    /// The upgrade that has been agreed, and the `Host` it was asked of.
    upgrade: Option<(OnUpgrade, Option<Authority>)>,
}

pub async fn serve(stream: TcpStream, peer: IpAddr, pass: Pass, router: Router, services: Arc<Services>) {
    // It fails only on a connection that has closed already.
    stream.set_nodelay(true).ok();
    let phase = Mutex::new(Phase { pass, upgrade: None });
    let router = TowerToHyperService::new(router);
    let service = service_fn(|mut request: Request<Incoming>| {
        let origin = services.admission.origin(peer, request.headers());
        if !request.headers().get(header::UPGRADE).is_some_and(|to| to.as_bytes().eq_ignore_ascii_case(b"websocket")) {
            request.extensions_mut().insert(origin);
            return Either::Left(router.call(request));
        }
        let mut phase = lock(&phase);
        Either::Right(ready(Ok(match services.admission.count(&mut phase.pass, origin) {
            Ok(()) => agree(request, &mut phase),
            Err(refusal) => refusal_response(refusal),
        })))
    });

    {
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new())
            .header_read_timeout(services.settings.login_time())
            .max_buf_size(MAX_HEADER_BYTES);
        let mut exchange = pin!(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
        if services.stopping.run_until_cancelled(timeout(HTTP_TIME, &mut exchange)).await.is_none_or(|end| end.is_err())
        {
            exchange.as_mut().graceful_shutdown();
            timeout(HTTP_TIME, exchange).await.ok();
        }
    }

    let Ok(Phase { pass, upgrade: Some((upgrade, host)) }) = phase.into_inner() else { return };
    if let Ok(Ok(parts)) = upgrade.await.map(|upgraded| upgraded.downcast::<TokioIo<TcpStream>>()) {
        // A task of its own, so that the session does not carry the HTTP state around.
        let session = connection::run(parts.io.into_inner(), parts.read_buf.to_vec(), host, pass, services.clone());
        services.sessions.spawn(session);
    }
}

fn agree(mut request: Request<Incoming>, phase: &mut Phase) -> Response {
    match create_response_with_body(&request, Body::empty) {
        Ok(response) => {
            let host = request.headers().get(header::HOST).and_then(|host| host.as_bytes().try_into().ok());
            phase.upgrade = Some((hyper::upgrade::on(&mut request), host));
            response
        }
        Err(error) => (StatusCode::BAD_REQUEST, error.to_string()).into_response(),
    }
}

/// Answers one request with the refusal.
pub async fn refuse(stream: TcpStream, refusal: Refusal, _turn: OwnedSemaphorePermit) {
    let service = service_fn(|_| ready(Ok::<_, Infallible>(refusal_response(refusal.clone()))));
    let mut http = http1::Builder::new();
    let exchange =
        http.keep_alive(false).max_buf_size(MAX_HEADER_BYTES).serve_connection(TokioIo::new(stream), service);
    timeout(Duration::from_secs(2), exchange).await.ok();
}
