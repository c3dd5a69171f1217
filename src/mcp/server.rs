//! The protocol's side. Calls are queued for the one session, which has the browser.

use base64::prelude::{BASE64_STANDARD, Engine};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use tokio::sync::{mpsc, oneshot};

use super::session::{McpSession, Reply, ToolRequest};
use super::tools::{self, Call};
use crate::draft::Studio;
use crate::report::safe;

struct Handler(mpsc::UnboundedSender<ToolRequest>);

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("jev-run", env!("CARGO_PKG_VERSION")))
            .with_instructions(super::GUIDE)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(tools::all()))
    }

    async fn call_tool(
        &self,
        CallToolRequestParams { name, arguments, .. }: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        if tools::all().iter().all(|tool| tool.name != name) {
            return Err(ErrorData::invalid_params(format!("there is no tool `{name}`"), None));
        }
        let reply = async {
            let (call, (reply, answer)) = (Call::read(&name, arguments.unwrap_or_default())?, oneshot::channel());
            drop(self.0.send(ToolRequest { call, reply }));
            let answer = context.ct.run_until_cancelled(answer).await.and_then(Result::ok);
            answer.unwrap_or_else(|| Err("the call was cut short".to_owned()))
        };
        let text = |text: &str| vec![ContentBlock::text(safe::printable(text.trim_end()).to_string())];
        let result = match reply.await {
            Ok(Reply::Text(reply)) => CallToolResult::success(text(&reply)),
            Ok(Reply::Jpeg(jpeg)) => {
                CallToolResult::success(vec![ContentBlock::image(BASE64_STANDARD.encode(jpeg), "image/jpeg")])
            }
            Err(problem) => CallToolResult::error(text(&problem)),
        };
        Ok(result.into())
    }
}

/// On standard input and output, until the client leaves or `stop` resolves. The browser is closed by then.
pub(crate) async fn serve<T>(studio: &Studio, stop: impl Future<Output = T>) -> Result<Option<T>, String> {
    let (sender, requests) = mpsc::unbounded_channel();
    let protocol = async {
        match Handler(sender).serve(rmcp::transport::stdio()).await {
            Ok(service) => service.waiting().await.map(|_| None).map_err(|error| error.to_string()),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(None),
            Err(error) => Err(format!("the client did not begin as MCP does: {error}")),
        }
    };
    let mut session = McpSession::new(studio, requests);
    let ended = tokio::select! {
        ended = protocol => ended,
        stopped = stop => Ok(Some(stopped)),
        () = session.obey() => Ok(None),
    };
    session.close().await;
    ended
}
