//! The server's thread.

use std::convert::Infallible;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{io, net};

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::net::TcpListener;
use tokio::sync::{Semaphore, oneshot};
use tokio::{runtime, task, time};

use super::calls::Calls;
use super::gate::Gate;
use super::routes::respond;
use crate::limits;

const DISK_POLL: Duration = Duration::from_millis(250);

/// Dropping it frees the port, once any save in progress has ended.
pub struct Server(Option<(oneshot::Sender<()>, JoinHandle<()>)>);

impl Server {
    pub fn start(listener: net::TcpListener, gate: Gate, calls: Calls) -> io::Result<Self> {
        let (runtime, calls) = (runtime::Builder::new_current_thread().enable_all().build()?, Arc::new(calls));
        listener.set_nonblocking(true)?;
        let listener = {
            let _entered = runtime.enter();
            TcpListener::from_std(listener)?
        };
        runtime.spawn(accept(listener, Arc::new(gate), calls.clone()));
        runtime.spawn(poll_disk(calls));
        let (alive, dropped) = oneshot::channel();
        let thread =
            thread::Builder::new().name("inspector server".into()).spawn(move || _ = runtime.block_on(dropped))?;
        Ok(Self(Some((alive, thread))))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((alive, thread)) = self.0.take() {
            drop(alive);
            _ = thread.join();
        }
    }
}

/// A connection carries one request, so one time limit covers a client that is slow at any stage.
async fn accept(listener: TcpListener, gate: Arc<Gate>, calls: Arc<Calls>) {
    let room = Arc::new(Semaphore::new(limits::CONNECTIONS));
    while let Ok(place) = room.clone().acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            // Such as when the process has run out of files.
            time::sleep(DISK_POLL).await;
            continue;
        };
        let (gate, calls) = (gate.clone(), calls.clone());
        task::spawn(async move {
            let service = service_fn(|request| async { Ok::<_, Infallible>(respond(request, &gate, &calls).await) });
            let mut builder = http1::Builder::new();
            let connection = builder
                .keep_alive(false)
                .max_buf_size(limits::HEAD_BYTES)
                .serve_connection(TokioIo::new(stream), service);
            _ = time::timeout(limits::CONNECTION_TIME, connection).await;
            drop(place);
        });
    }
}

async fn poll_disk(calls: Arc<Calls>) {
    loop {
        time::sleep(DISK_POLL).await;
        let tables = calls.tables.clone();
        _ = task::spawn_blocking(move || tables.poll_disk()).await;
    }
}
